import { type Examination, ROUND_STATUSES } from '../model/audit';
import type { SeriesEvent } from '../model/events';
import type { Series } from '../model/series';
import { sha256Text } from '../schemes/commitments';
import { canonicalJson } from './canonical';
import { PROOF_VERSION, type Recomputed, type RoundResult } from './proof-format';

/** The values of an event that may bear on no result, so that an edit to one would otherwise leave no trace. */
function fingerprinted(event: SeriesEvent): (string | undefined)[] {
  if (event.kind === 'round') {
    const { clientSeed, partial, outcome = null, cards } = event;
    return [clientSeed, partial && canonicalJson(outcome), cards && canonicalJson(cards)];
  }
  if (event.kind === 'time-stamp') return [event.token];
  return 'seed' in event ? [event.seed] : [];
}

function fingerprintsOf({ events }: Series): string[] {
  const fingerprints: string[] = [];
  let [last, hash] = ['', sha256Text('')];
  for (const event of events) {
    for (const text of fingerprinted(event)) {
      if (text === undefined) continue;
      if (text !== last) [last, hash] = [text, sha256Text(text)];
      fingerprints.push(hash);
    }
  }
  return fingerprints;
}

/** Past this many rounds, a matched one does not repeat its outcome as `expected`, which would double the file. */
const LONG_SERIES = 10_000;

function resultOf({ statuses, nonces, report }: Examination, index: number): RoundResult {
  if (statuses.length > LONG_SERIES && ROUND_STATUSES[statuses[index] ?? 0] === 'matched') {
    const nonce = nonces[index] ?? -1;
    return { status: 'matched', nonce: nonce < 0 ? undefined : nonce };
  }
  const { status, nonce, expected, deal } = report(index);
  const places = deal?.deck && [...deal.own, ...deal.drawn, ...deal.others].map(({ place = -1 }) => place);
  return { status, nonce, expected: expected ?? deal?.deck, places };
}

export function recompute(series: Series, examination: Examination): Recomputed {
  const rounds = Array.from(examination.statuses, (_, index) => resultOf(examination, index));
  return { scheme: examination.audit.scheme, rounds, fingerprints: fingerprintsOf(series) };
}

const same = (a: unknown, b: unknown): boolean => a === b || canonicalJson(a) === canonicalJson(b);

/** A later version may check a round that its exporter could not, but never the other way about. */
function agrees(recorded: RoundResult, actual: RoundResult): boolean {
  if (recorded.status === 'unchecked' && recorded.expected === undefined) return true;
  return (['status', 'nonce', 'expected', 'places'] as const).every((key) => same(recorded[key], actual[key]));
}

/** The path of the first recorded result that the events do not give. */
export function firstDisagreement(
  recorded: Recomputed,
  series: Series,
  examination: Examination,
  version: number,
): string | undefined {
  const fingerprints = fingerprintsOf(series);
  if (fingerprints.length !== recorded.fingerprints.length) return 'fingerprints';
  const fingerprint = fingerprints.findIndex((hash, index) => hash !== recorded.fingerprints[index]);
  if (fingerprint >= 0) return `fingerprints.${fingerprint}`;
  // Earlier versions joined and judged rounds by other rules, so a different result is no sign of an edit. A lost round is.
  if (version < PROOF_VERSION) {
    return recorded.rounds.length > series.events.filter(({ kind }) => kind === 'round').length ? 'rounds' : undefined;
  }
  if (recorded.rounds.length !== examination.statuses.length) return 'rounds';
  const round = recorded.rounds.findIndex((result, index) => !agrees(result, resultOf(examination, index)));
  if (round >= 0) return `rounds.${round}`;
  return recorded.scheme === undefined || recorded.scheme === examination.audit.scheme ? undefined : 'scheme';
}
