import { isSameFamily } from '../assemble/groups';
import type { SeriesRecord } from '../assemble/record';
import type { Audit } from '../model/audit';
import { type Known, keyOf, type Rule, SETTLING_BITS } from '../model/knowledge';
import { type Recipe, savedId } from '../model/recipe';
import type { SeriesState } from '../model/site-state';

/** What an entry says, without the counts that grow with every game. */
function claimOf(known: Known): string {
  if (known.topic === 'first-nonce') return `${known.nonces} ${known.bits >= SETTLING_BITS}`;
  if (known.topic !== 'layout') return JSON.stringify(known);
  const zones = Object.entries(known.layout.zones).map(([name, { gaps, places }]) => [name, gaps, places]);
  return JSON.stringify([keyOf(known), known.since, known.layout.stock, zones]);
}

export const isSameKnowledge = (a: readonly Known[], b: readonly Known[]): boolean =>
  String(a.map(claimOf).sort()) === String(b.map(claimOf).sort());

/** A saved recipe goes by a `confirmed` id in the games that began before it. What it taught there holds for the later ones. */
function underOwnIds(known: Known, recipes: readonly Recipe[] = []): Known {
  const renamed = <Held extends Rule>(rule: Held): Held => ({
    ...rule,
    scheme: recipes.find(({ id }) => savedId(id) === savedId(rule.scheme))?.id ?? rule.scheme,
  });
  if (known.topic === 'rule') return { ...known, rules: known.rules.map(renamed) };
  return known.topic === 'layout' ? { ...known, rule: renamed(known.rule) } : known;
}

/**
 * The knowledge to judge a series under. Once it has been judged with its seed, what the site does later can neither
 * withdraw a mismatch nor take away a pass, and whatever has been learned since counts as `after`.
 */
export function knownFor(
  { header, revealed }: SeriesState,
  { verdict, serverSeed, rounds }: Audit,
  ofSite: readonly Known[],
): Known[] {
  const current = ofSite.map((known) => underOwnIds(known, header.recipes));
  if (serverSeed === undefined || rounds.matched + rounds.mismatched + rounds.unchecked === 0) return current;
  const kept = (header.known ?? []).filter(
    (held) => verdict !== 'incomplete' || current.some((each) => claimOf(each) === claimOf(held)),
  );
  const added = current.filter((each) => !kept.some((held) => keyOf(held) === keyOf(each)));
  return [...kept, ...added.map((each) => ({ ...each, since: Math.max(each.since, revealed?.seq ?? 0) }))];
}

/** The entries that could bear on a series, which are kept with it so that its proof stands alone. */
export function relevantTo({ groups }: SeriesRecord, known: readonly Known[]): Known[] {
  const bears = ({ topic, subject: its }: Known<'rule' | 'layout'>): boolean =>
    groups.some(({ isDeal, subject }) =>
      topic === 'layout'
        ? isDeal && subject.shape === its.shape
        : !isDeal && ((its.form ?? subject.form) === (subject.form ?? its.form) || isSameFamily(its, subject)),
    );
  return known.filter((each) => !('subject' in each) || bears(each));
}
