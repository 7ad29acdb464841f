import './zod';
import * as z from 'zod/mini';

/** One round as the form holds it: each field exactly as typed, and empty where it is not known. */
export const Draft = z.object({
  scheme: z.string(),
  commitment: z.string(),
  serverSeed: z.string(),
  clientSeed: z.string(),
  nonce: z.string(),
  params: z.record(z.string(), z.string()),
  outcome: z.string(),
});
export type Draft = z.infer<typeof Draft>;

export const DRAFT_VALUES = ['commitment', 'serverSeed', 'clientSeed', 'nonce', 'outcome'] as const;

/** Among a draft's `params`: the salt that is hashed into the commitment, and not into the result. */
export const COMMITMENT_SALT = 'commitmentSalt';

export const EMPTY_DRAFT: Draft = {
  scheme: '',
  commitment: '',
  serverSeed: '',
  clientSeed: '',
  nonce: '',
  params: {},
  outcome: '',
};

/** An outcome or a parameter as it would be typed. */
export function fieldText(value: unknown): string {
  if (typeof value !== 'object') return String(value ?? '');
  const plain =
    Array.isArray(value) && value.length > 1 && value.every((item) => typeof item !== 'object' && /^\w+$/.test(item));
  return plain ? value.join(' ') : JSON.stringify(value);
}

/** What was pasted, with what was typed in the fields that it leaves empty. Undefined where the two differ or it has all. */
export function completed(pasted: Draft, typed: Draft): Draft | undefined {
  const added = DRAFT_VALUES.filter((key) => typed[key] && typed[key] !== pasted[key]);
  if (added.length === 0 || added.some((key) => pasted[key])) return undefined;
  const values = Object.fromEntries(added.map((key) => [key, typed[key]]));
  return { ...pasted, ...values, scheme: pasted.scheme || typed.scheme, params: { ...typed.params, ...pasted.params } };
}
