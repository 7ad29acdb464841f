/**
 * A setting of a request is a digest of its field, a sign and a value: `=` before a count, `:` before a digest of
 * a word, and `#` before a count that proved to be the length of the result. Any other value may be a stake, so `~`
 * comes before only its page and its number there, as in `~3fa21c.2`. A field alone stands for any value.
 */
export const FIELD_LENGTH = 6;
export const MOST_SETTINGS = 12;

export const fieldOf = (setting: string): string => setting.slice(0, FIELD_LENGTH);

export const isOfOnePage = (setting: string): boolean => setting[FIELD_LENGTH] === '~';

/** What a setting shares with those that are sure to be other values of its field. */
export const scopeOf = (setting: string): string =>
  isOfOnePage(setting) ? setting.slice(0, setting.indexOf('.')) : fieldOf(setting);

/** The settings that are not among these. */
export const settingsBeyond = (held: readonly string[] = [], settings: readonly string[] = []): string[] =>
  settings.filter((setting) => !held.includes(setting) && !held.includes(fieldOf(setting)));
