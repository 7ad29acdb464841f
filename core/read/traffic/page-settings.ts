import { fieldOf, MOST_SETTINGS } from '../../model/settings-asked';
import { wordsOf } from '../general/cues';
import { Recent } from '../recent';
import { digestOf } from './intent';
import type { Chosen } from './settings';

const MOST_VALUES = 512;
const SETS_UP = /\b(?:settings?|config\w*|options?|preferences?|prefs|mode|variant|switch|rules)\b/;

/** Whether a request is named as one that sets up the game for later bets. */
export const setsUp = (names: readonly string[]): boolean => names.some((name) => SETS_UP.test(wordsOf(name)));

/**
 * The settings of one page's bets. All that matters of a value is whether the rule has held under it, so one that may be
 * a stake stays here, and only its number among the page's values is stored.
 */
export class PageSettings {
  private readonly numbers = new Recent<string, number>(MOST_VALUES);
  private count = 0;
  private page?: string;
  /** By field, what earlier requests have set, and the kind of request that did. */
  private readonly standing = new Recent<string, { verb: string; setting: string }>(MOST_SETTINGS);

  constructor(private readonly hasGivenRound: (verb: string) => boolean) {}

  /** Keeps what a request such as `POST /settings {variant: 'american'}` chose, for the bets that follow. */
  keep(chosen: readonly Chosen[], verb: string, time: number): void {
    for (const each of chosen) {
      // Such a count may be of another game, so it asks for no length.
      const setting = this.settingOf(each, time).replace('=', ':');
      this.standing.set(fieldOf(setting), { verb, setting });
    }
  }

  /** A bet's own settings, and those that stand. */
  of(chosen: readonly Chosen[], verb: string, time: number): string[] | undefined {
    const own = chosen.toSorted((a, b) => Number(!a.signed) - Number(!b.signed));
    const standing = [...this.standing.values()].filter((each) => each.verb !== verb && !this.hasGivenRound(each.verb));
    const all = [...own.map((each) => this.settingOf(each, time)), ...standing.map(({ setting }) => setting)];
    return all.length > 0 ? [...new Set(all)].slice(0, MOST_SETTINGS).sort() : undefined;
  }

  private settingOf({ field, signed, text }: Chosen, time: number): string {
    if (signed) return field + signed;
    const key = field + text;
    const number = this.numbers.get(key) ?? ++this.count;
    // A value in use must not be the one that is forgotten.
    this.numbers.delete(key);
    this.numbers.set(key, number);
    this.page ??= digestOf(String(time));
    return `${field}~${this.page}.${number}`;
  }
}
