import { PIN_BITS } from '../../model/series';
import { parseDaily } from '../../schemes/daily';
import { allSchemes, findScheme } from '../../schemes/registry';
import type { Scheme } from '../../schemes/scheme';
import { type Declared, declaredScheme, declaredShuffle, isShuffle, SHUFFLE_V1, SHUFFLE_V2 } from '../declared';
import { otherSeeds } from './client-seeds';
import type { Group, Way } from './groups';
import type { Table } from './table';

const SAMPLE_ROUNDS = 24;

interface Trial {
  way: Way;
  bits: number;
}

/** Agreement over a few rounds, each on the likeliest nonces: the true ones are settled only once the scheme is. */
function agreement(
  table: Table,
  indices: readonly number[],
  way: Way,
  clientSeed?: string,
  weigh = (bits: number): number => bits,
): number {
  const counted = table.facts.firstCounter;
  const byOffset = [0, 1].map((offset): number => {
    let bits = 0;
    for (const index of indices.slice(0, SAMPLE_ROUNDS)) {
      const round = table.round(index);
      const nonce = round.nonce ?? (round.hand === undefined ? counted + index + offset : round.hand - offset);
      if (nonce < 0 || (offset === 1 && round.nonce !== undefined)) continue;
      const seed = clientSeed ?? table.clientSeeds[index] ?? '';
      bits += weigh(way.dealer.compare(seed, nonce, round, way.variant).bits);
    }
    return bits;
  });
  return Math.max(...byOffset);
}

const variantSubject = (group: Group, scheme: Scheme): string =>
  group.first.scheme === scheme.id ? group.subject : `${scheme.id} ${group.subject}`;

function waysOf(table: Table, group: Group, scheme: Scheme): Way[] {
  const dealer = table.dealerFor(scheme);
  const variants = scheme.variants(group.first);
  if (variants.length === 0) return [{ scheme, dealer }];
  const pinned = table.lessons.pinned('variant', variantSubject(group, scheme));
  return (pinned !== undefined && variants.includes(pinned) ? [pinned] : variants).map((variant) => ({
    scheme,
    dealer,
    variant,
  }));
}

const greatest = (trials: readonly Trial[], measure: (trial: Trial) => number): Trial | undefined =>
  trials.toSorted((a, b) => measure(b) - measure(a))[0];

/** The agreement that the site's earlier games gave a candidate. */
function creditOf({ lessons }: Table, group: Group, { scheme, variant = '' }: Way): number {
  return (
    lessons.credit('scheme', group.subject, scheme.id).bits +
    lessons.credit('variant', variantSubject(group, scheme), variant).bits
  );
}

/** The candidate that agrees best, under any client seed of the series; the earliest wins a tie. */
function bestOf(table: Table, group: Group, schemes: readonly Scheme[]): Trial | undefined {
  const seeds = [undefined, ...otherSeeds(table.facts, table.clientSeeds[group.indices[0] ?? 0])];
  const score = (way: Way, weigh?: (bits: number) => number): number =>
    Math.max(...seeds.map((seed) => agreement(table, group.indices, way, seed, weigh)));
  const trials = schemes.flatMap((scheme) => waysOf(table, group, scheme)).map((way) => ({ way, bits: score(way) }));
  const best = greatest(trials, ({ bits }) => bits);
  if (!best?.bits || Array.isArray(group.first.outcome)) return best;
  // A few numbers fit several candidates, and the rarest fit is not the likeliest: 37 pockets often agree with 38.
  const held = score(best.way, Math.sign);
  const equals = trials.filter(({ way, bits }) => bits > 0 && score(way, Math.sign) >= held);
  return greatest(equals, ({ way }) => creditOf(table, group, way));
}

/** The scheme that is settled for this kind of game without trying any, by the site, its profile or a pin. */
function settle(table: Table, group: Group): { declared?: Declared; pinned: boolean } {
  const { facts, lessons, opening } = table;
  const declared = declaredScheme(facts, opening.reveal?.seed, group.first);
  const pin = lessons.pinned('scheme', group.subject);
  if (declared?.fixed || pin === undefined) return { declared, pinned: false };
  if (!isShuffle(pin)) return { declared: { id: pin, fixed: true, versioned: true }, pinned: true };
  if (declared && parseDaily(opening.reveal?.seed ?? ''))
    return { declared: { ...declared, fixed: true }, pinned: true };
  return { declared: declaredShuffle(facts, pin), pinned: true };
}

function chooseWay(table: Table, group: Group): void {
  const { series } = table.facts;
  const { declared, pinned } = settle(table, group);
  group.declared = declared;
  if (!table.opening.reveal || group.first.partial) return;
  const find = (id: string): Scheme[] => [findScheme(id, series.recipes)].filter((scheme) => scheme !== undefined);

  if (declared) {
    const schemes = find(declared.id);
    const ways = schemes[0] ? waysOf(table, group, schemes[0]) : [];
    group.way = ways.length > 1 ? bestOf(table, group, schemes)?.way : ways[0];
    if (declared.fixed) group.standing = pinned ? 'pinned' : 'fixed';
    if (declared.id === SHUFFLE_V2 && !declared.versioned && (bestOf(table, group, schemes)?.bits ?? 0) < PIN_BITS) {
      const older = bestOf(table, group, find(SHUFFLE_V1));
      if (older && older.bits >= PIN_BITS) [group.way, table.inferred] = [older.way, true];
    }
  } else if (group.first.outcome !== undefined) {
    const own = bestOf(
      table,
      group,
      (series.recipes ?? []).flatMap(({ id }) => find(id)),
    );
    // A profile that names no scheme for a game means that the game has none here.
    const known = series.operator ? [] : allSchemes().filter(({ commitment }) => !commitment.chained);
    const best = bestOf(table, group, known);
    const chosen = own && own.bits >= (best?.bits ?? 0) ? own : best;
    group.way = chosen && chosen.bits > 0 ? chosen.way : undefined;
    if (group.way && chosen === own && series.recipes?.length === 1) group.standing = 'pinned';
  }

  if (!group.way) return;
  const { scheme, variant } = group.way;
  if (!group.standing) group.tried.push({ topic: 'scheme', subject: group.subject, choice: scheme.id });
  if (variant === undefined) return;
  const subject = variantSubject(group, scheme);
  // No real deck has confirmed a candidate for v1, so no pin can make its other places certain.
  group.variantPinned = scheme.id !== SHUFFLE_V1 && table.lessons.pinned('variant', subject) === variant;
  if (!group.variantPinned) group.tried.push({ topic: 'variant', subject, choice: variant });
}

/** Where the seed in force explains less than another seed of the series, the site used that other. */
function chooseClientSeeds(table: Table, group: Group, way: Way): void {
  if (table.facts.sample || !way.scheme.usesClientSeed || parseDaily(table.opening.reveal?.seed ?? '')) return;
  if (new Set(table.facts.clientSeeds.map((event) => event.seed)).size < 2) return;
  const bySeed = new Map<string | undefined, number[]>();
  for (const index of group.indices) {
    const indices = bySeed.get(table.clientSeeds[index]) ?? [];
    bySeed.set(table.clientSeeds[index], indices);
    indices.push(index);
  }
  for (const [inForce, indices] of bySeed) {
    const holds = (index: number): boolean => table.holds(index, table.round(index).nonce ?? 0);
    if (indices.slice(0, SAMPLE_ROUNDS).every(holds)) continue;
    let best = { seed: inForce, bits: agreement(table, indices, way) };
    for (const seed of otherSeeds(table.facts, inForce)) {
      const bits = agreement(table, indices, way, seed);
      if (bits > best.bits) best = { seed, bits };
    }
    for (const index of indices) table.clientSeeds[index] = best.seed;
  }
}

export function chooseWays(table: Table): void {
  for (const group of table.groups) {
    chooseWay(table, group);
    if (group.way) chooseClientSeeds(table, group, group.way);
  }
}
