import type { RoundEvent } from '../model/events';
import type { Series } from '../model/series';
import { FIELD_LENGTH, fieldOf } from '../model/settings-asked';

const isLength = (setting: string): boolean => setting[FIELD_LENGTH] === '#';

/**
 * Marks each list that is as long as its request asked, and each that is not although that field has set other lengths.
 * Ten keno numbers that once answered `count: 10` are still right for `count: 4`.
 */
export function markAskedLengths({ known = [] }: Series, rounds: RoundEvent[]): void {
  const lengths = new Set(known.flatMap((each) => (each.topic === 'rule' && each.settings?.filter(isLength)) || []));
  const unasked = new Map<number, number>();
  rounds.forEach((round, index) => {
    const { outcome, settings, scheme, open } = round;
    if (!settings || !Array.isArray(outcome) || scheme !== undefined || open) return;
    const marked = settings.map((each) =>
      each.endsWith(`=${outcome.length}`) ? `${fieldOf(each)}#${outcome.length}` : each,
    );
    const asked = marked.filter(isLength);
    for (const setting of asked) lengths.add(setting);
    if (asked.length > 0) rounds[index] = { ...round, settings: marked, termsAsked: true };
    else unasked.set(index, outcome.length);
  });
  for (const [index, length] of lengths.size > 0 ? unasked : []) {
    const round = rounds[index] as RoundEvent;
    const fields = round.settings?.map(fieldOf) ?? [];
    if ([...lengths].some((each) => fields.includes(fieldOf(each)) && !each.endsWith(`#${length}`)))
      rounds[index] = { ...round, otherTerms: true };
  }
}
