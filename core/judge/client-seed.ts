import { dailyOf, precedes } from '../assemble/links';
import type { Audit, Line } from '../model/audit';
import type { ClientSeedEvent } from '../model/events';
import { type Finding, type FindingCode, finding } from '../model/findings';
import { MATCHED } from './guesses';
import { whereIs } from './outcomes';
import type { Proposal } from './proposal';

/** The seed that each round used was known beforehand, was the player's, and was the one that the site confirmed. */
export function clientSeedFindings(proposal: Proposal, statuses: Uint8Array, isPublic: boolean): Finding[] {
  const { record, clientSeeds: used } = proposal;
  const { clientSeeds: events, commitments, rounds, sample } = record;
  const daily = dailyOf(record);
  if (daily) {
    const got =
      rounds.find((round) => round.clientSeed !== undefined)?.clientSeed ??
      events.findLast(({ by }) => by === 'site')?.seed;
    const harmless = rounds.length === 0 || (!sample && statuses.every((status) => status === MATCHED));
    return harmless || (got ?? daily.clientSeed) === daily.clientSeed
      ? []
      : [finding('client-seed-changed', { reason: 'daily', got, expected: daily.clientSeed })];
  }
  if (sample) {
    const got = record.statuses.find(({ otherClientSeed }) => otherClientSeed !== undefined)?.otherClientSeed;
    if (got === undefined) return [];
    const where = whereIs(proposal, used.indexOf(got));
    return [
      finding('client-seed-changed', { ...where, got, expected: events[0]?.seed, level: 'incomplete', alert: true }),
    ];
  }
  // A page may show a seed of its own making before it sends it.
  const origins = new Map<string, ClientSeedEvent>();
  for (const event of events)
    if (origins.get(event.seed)?.shown ?? !origins.has(event.seed)) origins.set(event.seed, event);
  const isPlayers = (seed: string | undefined): boolean => (origins.get(seed ?? '')?.by ?? 'site') !== 'site';
  const findings = new Map<string, Finding>();
  const add = (found: Finding): unknown => findings.has(found.code) || findings.set(found.code, found);
  const last: Partial<Record<ClientSeedEvent['by'], ClientSeedEvent>> = {};
  let [next, stretch]: [number, string | undefined] = [0, undefined];

  for (let index = 0; index < rounds.length; index++) {
    const seed = used[index];
    if (seed === undefined || seed === stretch || proposal.method(index)?.scheme?.usesClientSeed === false) continue;
    stretch = seed;
    const round = proposal.round(index);
    for (let event = events[next]; event && event.seq <= round.began; event = events[++next]) last[event.by] = event;
    const latest = (last.player?.seq ?? -1) > (last.site?.seq ?? -1) ? last.player : last.site;
    // Only what the site said before the bet excuses it: `multiplayer: true` in the reveal is too late.
    const shared = record.statuses.some(
      (status) => (status.shared || status.challenge) && precedes(record, status, round),
    );
    const [nearby, confirmed] = [events[next], last.site && isPlayers(last.site.seed) ? last.site.seed : undefined];
    const inTime = [latest, nearby].some((event) => event?.seed === seed && precedes(record, event, round));
    if (!inTime) add(finding('client-seed-not-witnessed', whereIs(proposal, index)));
    const wasUsed =
      statuses[index] === MATCHED ||
      (!round.recap &&
        round.tie === undefined &&
        events.some((event) => event.seq === round.seq && event.seed === seed));
    // A seed that went with the bet itself needs no confirmation to be missed, but may be one that the site never takes.
    const withBet =
      last.player?.seq === round.request && last.player?.seed.trim() !== seed ? last.player?.seed : undefined;
    if (
      !inTime &&
      wasUsed &&
      (confirmed ?? withBet) !== undefined &&
      seed !== confirmed &&
      seed !== last.player?.seed &&
      !(round.recap && isPlayers(seed))
    ) {
      // Once a pair has been played on, another device may have changed its seed; a table may use another player's.
      const unsure =
        shared ||
        confirmed === undefined ||
        (index > 0 &&
          !proposal.method(index)?.scheme?.seedPerGame &&
          (last.site?.seq ?? 0) <= proposal.round(index - 1).seq);
      add(
        finding('client-seed-changed', {
          ...whereIs(proposal, index),
          got: seed,
          expected: confirmed ?? withBet,
          ...(unsure && { level: 'incomplete', alert: true }),
        }),
      );
    }
    const origin = origins.get(seed);
    const reason = !isPlayers(seed)
      ? shared
        ? 'other-player'
        : 'site-chose'
      : origin?.known || (origin?.seq ?? 0) < (commitments[0]?.seq ?? 0)
        ? 'known-before'
        : undefined;
    if (reason && !isPublic) add(finding('client-seed-predictable', { reason }));
  }
  return [...findings.values()];
}

/** How far the site has taken up the seed that the extension last offered. */
export function freshSeedOf({ record, clientSeeds }: Proposal, statuses: Uint8Array): Audit['freshSeed'] {
  const offer = record.clientSeeds.findLast(({ by }) => by === 'extension');
  if (!offer) return undefined;
  const { seed } = offer;
  const seenFrom = (by: 'player' | 'site'): boolean =>
    record.clientSeeds.some((event) => event.by === by && event.seed === seed);
  if (clientSeeds.some((used, index) => used === seed && statuses[index] === MATCHED)) return { seed, state: 'used' };
  const late = (record.opener !== undefined && record.opener.began < offer.seq) || undefined;
  return { seed, state: seenFrom('site') ? 'confirmed' : seenFrom('player') ? 'sent' : 'offered', late };
}

const SEED_DOUBTS: readonly FindingCode[] = [
  'no-client-seed',
  'client-seed-not-witnessed',
  'client-seed-changed',
  'commitment-ambiguous',
];

/** Whether every round had a seed of the player's that came after the commitment. Undefined for a file, or a game that takes none. */
export function ownSeedLine(
  { record, methods, clientSeeds: used }: Proposal,
  findings: readonly Finding[],
): Line | undefined {
  const {
    sample,
    series,
    rounds,
    clientSeeds,
    commitments: [commitment],
  } = record;
  if (sample || (methods.size > 0 && [...methods.values()].every(({ scheme }) => scheme?.usesClientSeed === false)))
    return undefined;
  if (findings.some(({ code }) => code === 'client-seed-predictable')) return 'no';
  if (series.source !== 'captured' || !commitment || findings.some(({ code }) => SEED_DOUBTS.includes(code)))
    return 'unknown';
  if (rounds.length > 0) return used.includes(undefined) ? 'unknown' : 'yes';
  return clientSeeds.some(({ by, seq, known }) => by === 'player' && !known && seq > commitment.seq)
    ? 'yes'
    : 'waiting';
}
