// Apart from the schemas, so that a content script can use these without loading zod.

export const MAX_SEED_LENGTH = 4096;
export const MAX_NAME_LENGTH = 200;
export const MAX_OUTCOME_ITEMS = 4096;

/** The text as a `Hash`, whatever its letter case, prefix or surrounding space. */
export function toHash(text: string): string | undefined {
  return /^\s*(?:0x|sha-?(?:256|512):\s*)?((?:[0-9a-f]{64}){1,2})\s*$/i.exec(text)?.[1]?.toLowerCase();
}

/** Starts the storage key under which a closing page leaves its last batches. */
export const PARCEL_PREFIX = 'parcel ';
