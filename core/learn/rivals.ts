import type { Group } from '../assemble/groups';
import { MATCHED } from '../judge/guesses';
import type { Method, Proposal } from '../judge/proposal';
import type { Rule } from '../model/knowledge';
import { mostSamples } from './samples';

/** A rival is tried on the whole of a long series only if it gives one of so many of the rounds that fail. */
const PROBES = 32;

function takeBestRival(proposal: Proposal, { indices }: Group, method: Method, statuses: Uint8Array): boolean {
  const { scheme, variant, rivals } = method;
  const failed = indices.filter((index) => statuses[index] !== MATCHED && proposal.isCheckable(index));
  if (!scheme || failed.length === 0) return false;
  const failuresUnder = (rule: Rule, among: readonly number[]): number => {
    const dealer = proposal.dealers.of(proposal.dealers.find(rule.scheme) ?? scheme);
    const holds = (index: number): boolean =>
      dealer.holds(
        proposal.clientSeeds[index] ?? '',
        Math.max(0, proposal.nonce(index)),
        proposal.round(index),
        rule.variant,
      );
    return among.reduce((count, index) => count + Number(!holds(index)), 0);
  };
  const probes = failed.slice(0, PROBES);
  let best = { rule: { scheme: scheme.id, variant } as Rule, failures: failed.length };
  for (const rule of rivals) {
    const failures =
      best.failures > 0 && failuresUnder(rule, probes) < probes.length ? failuresUnder(rule, indices) : Infinity;
    if (failures < best.failures) best = { rule, failures };
  }
  if (best.failures === failed.length) return false;
  method.scheme = proposal.dealers.find(best.rule.scheme);
  method.variant = best.rule.variant;
  method.rivals = [{ scheme: scheme.id, variant }, ...rivals.filter((rule) => rule !== best.rule)];
  return true;
}

/** A rule is fitted to a series' first rounds. Where a later one shows that a rival is the site's, this changes to it. */
export function takeBestRivals(proposal: Proposal, statuses: Uint8Array): boolean {
  const open = [...proposal.methods].filter(
    ([{ indices, subject, isDeal }, { rivals }]) =>
      !isDeal && rivals.length > 0 && indices.length > mostSamples(subject),
  );
  return open.map(([group, method]) => takeBestRival(proposal, group, method, statuses)).includes(true);
}
