/**
 * A setting of a request is a digest of its field, a sign and a value: `=` before a count, `:` before a digest of
 * anything else, and `#` before a count that proved to be the length of the result. A field alone stands for any value.
 */
export const FIELD_LENGTH = 6;
export const MOST_SETTINGS = 12;

export const fieldOf = (setting: string): string => setting.slice(0, FIELD_LENGTH);

/** The settings that are not among these. */
export const settingsBeyond = (held: readonly string[] = [], settings: readonly string[] = []): string[] =>
  settings.filter((setting) => !held.includes(setting) && !held.includes(fieldOf(setting)));
