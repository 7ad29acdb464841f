import type { ClientSeedEvent } from '../../model/events';
import { type Finding, finding, type Reason } from '../../model/findings';
import { MATCHED, type Table } from '../replay/table';
import type { Check } from './check';
import { whyPublic } from './seed-secret';

/** The first round of each stretch played with one client seed. */
function stretches(table: Table): { index: number; seed: string }[] {
  const starts: { index: number; seed: string }[] = [];
  let last: string | undefined;
  table.clientSeeds.forEach((seed, index) => {
    if (seed === undefined || seed === last || table.group(index).way?.scheme.usesClientSeed === false) return;
    last = seed;
    starts.push({ index, seed });
  });
  return starts;
}

/** What the events up to a moment say of the client seed. */
class SeedRecord {
  /** The first event of each seed, not counting the screen unless there is no other. */
  readonly firsts = new Map<string, ClientSeedEvent>();
  lastSent?: string;
  lastStated?: string;
  confirmed?: string;
  private next = 0;

  constructor(private readonly events: ClientSeedEvent[]) {}

  advanceTo(seq: number): void {
    for (let event = this.events[this.next]; event && event.seq <= seq; event = this.events[++this.next]) {
      if (this.firsts.get(event.seed)?.shown ?? !this.firsts.has(event.seed)) this.firsts.set(event.seed, event);
      if (event.by === 'player') {
        this.lastSent = event.seed;
      } else if (event.by === 'site') {
        this.lastStated = event.seed;
        if (this.isPlayers(event.seed)) this.confirmed = event.seed;
      }
    }
  }

  isPlayers(seed: string): boolean {
    const by = this.firsts.get(seed)?.by;
    return by === 'player' || by === 'extension';
  }
}

function whyPredictable({ facts }: Table, first: ClientSeedEvent | undefined, shared: boolean): Reason | undefined {
  if (!first || first.by === 'site') return shared ? 'other-player' : 'site-chose';
  return first.known || first.seq < (facts.commitments[0]?.seq ?? 0) ? 'known-before' : undefined;
}

/** A daily is dealt with one client seed, whatever its record names. */
function dailySeedKept(table: Table): Finding[] {
  const [expected] = table.clientSeeds;
  const named = table.rounds.find((round) => round.clientSeed !== undefined)?.clientSeed;
  const got = named ?? table.facts.clientSeeds.findLast((event) => event.by === 'site')?.seed;
  const harmless = table.facts.series.source === 'captured' && table.statuses.every((status) => status === MATCHED);
  if (expected === undefined || got === undefined || got === expected || harmless) return [];
  return [finding('client-seed-changed', { reason: 'daily', got, expected })];
}

/** The seed that each round used was known beforehand, was the player's, and was the one that the site confirmed. */
export const clientSeedHonoured: Check = (table) => {
  const { facts } = table;
  if (whyPublic(table) === 'daily') return dailySeedKept(table);
  if (facts.sample) return [];
  const shared = facts.statuses.some((status) => status.shared || status.challenge);
  const record = new SeedRecord(facts.clientSeeds);
  const whole = new SeedRecord(facts.clientSeeds);
  whole.advanceTo(Number.POSITIVE_INFINITY);

  const namedAt = new Map(facts.clientSeeds.map(({ seq, seed }) => [seq, seed]));
  const isPublic = whyPublic(table) !== undefined;
  const findings = new Map<string, Finding>();
  const add = (found: Finding): unknown => findings.has(found.code) || findings.set(found.code, found);
  for (const { index, seed } of stretches(table)) {
    const round = table.round(index);
    record.advanceTo(round.began);
    const where = { round: index, nonce: table.nonce(index) < 0 ? undefined : table.nonce(index) };
    const namedWithRound = namedAt.get(round.seq) === seed;
    const used = table.statuses[index] === MATCHED || (namedWithRound && !round.recap);
    // A round that names no series, with a seed that the player never saw, may be of a pair begun on another device.
    const ours =
      table.statuses[index] === MATCHED ||
      round.tie === undefined ||
      (table.opening.state === 'opens' && table.group(index).way?.scheme.seedPerGame);
    if (
      record.confirmed !== undefined &&
      seed !== record.confirmed &&
      seed !== record.lastSent &&
      used &&
      ours &&
      !shared
    ) {
      add(finding('client-seed-changed', { ...where, got: seed, expected: record.confirmed }));
    }
    const inTime = seed === record.lastStated || seed === record.lastSent || (shared && record.firsts.has(seed));
    if (!inTime) add(finding('client-seed-not-witnessed', where));
    const reason = whyPredictable(table, whole.firsts.get(seed), shared);
    if (reason && !isPublic) add(finding('client-seed-predictable', { reason }));
  }
  return [...findings.values()];
};
