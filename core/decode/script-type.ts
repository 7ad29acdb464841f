import type { Raw } from './wire';

const LOOKED_AT = 16;

/** Some servers give JSON a script's content type. */
export const isScriptType = (contentType: string | null | undefined): boolean => /javascript/.test(contentType ?? '');

/** Tells such a reply from a real script, whose source is not about any game that was played. */
export function opensAsJson(body: Raw): boolean {
  const start = typeof body === 'string' ? body.slice(0, LOOKED_AT) : String.fromCharCode(...body.slice(0, LOOKED_AT));
  return /^\s*[[{]/.test(start);
}
