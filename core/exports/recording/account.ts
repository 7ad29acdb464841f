import type { Audit } from '../../model/audit';
import type { StatusEvent } from '../../model/events';
import { hasAlert } from '../../model/findings';
import type { Reading, Request } from '../../model/reading';
import type { Series } from '../../model/series';
import type { SiteState, Visit } from '../../model/site-state';

export interface Judged {
  series: Series;
  audit: Audit;
}

interface Sent extends Pick<Request, 'intent' | 'verb'> {
  seq: number;
  /** The series that was in play. */
  under: string | undefined;
}

const isTroubled = ({ verdict, findings }: Audit): boolean =>
  verdict === 'mismatch' || hasAlert(findings) || findings.some(({ code }) => code === 'capture-limit');

/**
 * A recording gets one verdict, so its account has to close as a whole. The hash of a game that was never played must
 * not keep it waiting, and a bet that no series has on its record must not go unnoticed.
 */
export class Account {
  private readonly sent = new Map<string, Sent>();

  constructor(private readonly site: SiteState) {}

  /** Takes a reading that is about to be filed. */
  note({ page }: Visit, { direction, request, refused }: Reading): void {
    if (!request || request.intent === 'query') return;
    const [key, { intent, verb }] = [`${page} ${request.tick}`, request];
    if (refused) this.sent.delete(key);
    if (direction === 'sent')
      this.sent.set(key, { intent, verb, seq: this.site.seq + 1, under: this.site.inPlay.at(-1)?.id });
  }

  get hasBets(): boolean {
    return [...this.sent.values()].some(({ intent }) => intent === 'bet');
  }

  /** The series under which something was played, or may have been, and one more for any bets outside them all. */
  played(all: readonly Judged[]): Series[] {
    const rounds = all.flatMap(({ series }) => series.events.filter((event) => event.kind === 'round'));
    const answered = new Set(rounds.map(({ request }) => request));
    const betVerbs = new Set(rounds.flatMap(({ verb }) => verb ?? []));
    const isBet = ({ intent, verb }: Pick<Sent, 'intent' | 'verb'>): boolean => intent === 'bet' || betVerbs.has(verb);
    const unanswered = [...this.sent.values()].filter(({ seq }) => !answered.has(seq));
    const betOn = new Set(unanswered.filter(isBet).map(({ under }) => under));
    const unclear = new Set(unanswered.filter(({ intent = 'play' }) => intent === 'play').map(({ under }) => under));

    const played = all.filter(
      ({ series: { id, events }, audit }) =>
        events.some((event) => event.kind === 'round' || (event.kind === 'status' && event.unanswered)) ||
        betOn.has(id) ||
        (audit.serverSeed !== undefined && unclear.has(id)) ||
        isTroubled(audit),
    );
    const waiting = new Set(played.flatMap(({ series, audit }) => (audit.serverSeed === undefined ? series.id : [])));
    const isAwaited = (page: number, tick: number): boolean =>
      waiting.has(this.sent.get(`${page} ${tick}`)?.under ?? '');
    const events = this.site.requests
      .filter((request) => isBet(request) && !request.refused && !isAwaited(request.page, request.tick))
      .map(({ seq, time }): StatusEvent => ({ kind: 'status', seq, time, unanswered: 1, request: seq }));
    const outside: Series = { id: '', source: 'recording', origin: this.site.origin, events };
    return [...played.map(({ series }) => series), ...(events.length > 0 ? [outside] : [])];
  }
}
