import type { RevealEvent } from '../model/events';
import { PIN_BITS } from '../model/series';
import { MAX_LINKS } from '../schemes/chains';
import { COMMITMENT_RULES, SHA256_BYTES, SHA256_TEXT } from '../schemes/commitments';
import { parseDaily } from '../schemes/daily';
import { allSchemes, findScheme } from '../schemes/registry';
import type { CommitmentRule, Scheme } from '../schemes/scheme';
import { declaredScheme } from './declared';
import type { Facts } from './facts';
import type { Lessons } from './fits';

/** Whether the revealed seed is the one committed to. `unsure`: it fails under every rule, but the site's is unknown. */
export interface Opening {
  state: 'unrevealed' | 'uncommitted' | 'opens' | 'fails' | 'unsure';
  reveal?: RevealEvent;
  rule?: CommitmentRule;
  links?: number;
  /** The chain's length was found by trying both ways of counting. */
  inferred?: boolean;
}

const LEARNED_RULES = new Map([
  ['text', SHA256_TEXT],
  ['bytes', SHA256_BYTES],
]);

const unchainedRules = (): CommitmentRule[] => COMMITMENT_RULES.filter((rule) => !rule.chained);

function knownRule(facts: Facts, scheme: Scheme | undefined, lessons: Lessons): CommitmentRule | undefined {
  const prefix = `${facts.series.operator}/`;
  return (
    scheme?.commitment ??
    allSchemes().find(({ id, commitment }) => id.startsWith(prefix) && !commitment.chained)?.commitment ??
    LEARNED_RULES.get(lessons.pinned('commitment', '') ?? '')
  );
}

/** How many hashes may lie between a chain's reveal and its commitment; empty when nothing says. */
function linkCounts(facts: Facts, scheme: Scheme | undefined): number[] {
  const [round] = facts.rounds;
  const stated = facts.commitments[0]?.links ?? round?.params?.links;
  if (stated !== undefined) return [Number(stated)];
  if (round?.nonce === undefined) return [];
  return scheme?.firstNonce === 1 || round.nonce === 0 ? [Math.max(1, round.nonce)] : [round.nonce + 1, round.nonce];
}

export function openCommitment(facts: Facts, lessons: Lessons): Opening {
  const last = facts.reveals.at(-1);
  const hash = facts.commitments[0]?.hash;
  if (!last) return { state: 'unrevealed' };
  if (hash === undefined) return { state: parseDaily(last.seed) ? 'opens' : 'uncommitted', reveal: last };

  const declared = declaredScheme(facts, last.seed, facts.rounds[0]);
  const scheme = declared?.fixed ? findScheme(declared.id, facts.series.recipes) : undefined;
  const known = knownRule(facts, scheme, lessons);
  const own = (facts.series.recipes ?? []).flatMap(({ id }) => findScheme(id, facts.series.recipes)?.commitment ?? []);
  const chain = declared && findScheme(declared.id, facts.series.recipes)?.commitment;
  // A rule that was only learned may be one of several that the site uses, and no rule lets a second seed open a hash.
  const rules = known && (scheme || facts.series.operator) ? [known] : [...own, ...unchainedRules()];
  if (chain?.chained && !rules.includes(chain)) rules.push(chain);

  const counts = linkCounts(facts, scheme);
  for (const reveal of facts.reveals) {
    for (const rule of rules) {
      const tries = rule.chained && counts.length > 0 ? counts : [1];
      const links = tries.find((links) => rule.commit(reveal.seed, links) === hash);
      if (links === undefined) continue;
      const name = [...LEARNED_RULES].find(([, learned]) => learned === rule)?.[0];
      if (name && !known && !facts.sample) lessons.learn('commitment', '', name, PIN_BITS);
      return { state: 'opens', reveal, rule, links, inferred: links !== tries[0] };
    }
  }

  const shown = [last.shownHash, ...facts.commitments.slice(1).map((commitment) => commitment.hash)];
  const fitsLaterHash = rules.find((rule) => shown.some((hash) => hash && rule.commit(last.seed, 1) === hash));
  // Whoever types in a hash and a seed is asking whether the one is the SHA-256 of the other.
  const rule = known ?? fitsLaterHash ?? (facts.sample && !declared ? SHA256_TEXT : undefined);
  const certain = rule !== undefined && (!rule.chained || counts.some((links) => links >= 1 && links <= MAX_LINKS));
  return { state: certain ? 'fails' : 'unsure', reveal: last, rule, links: counts[0] };
}
