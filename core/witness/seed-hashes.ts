import { COMMITMENT_RULES } from '../schemes/commitments';

/** What a seed's commitment would be under each rule that needs no chain. */
export function commitmentsOf(seed: string): string[] {
  return COMMITMENT_RULES.flatMap((rule) => (rule.chained ? [] : (rule.commit(seed) ?? [])));
}
