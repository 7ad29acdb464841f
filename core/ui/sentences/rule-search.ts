import type { Search } from '../../model/evidence';
import { counted, number, sentences } from './words';

export type SearchStage = 'running' | 'stopped' | 'too-few-rounds' | 'nothing-found';

const moreRounds = (count: number): string => counted(Math.max(1, count), 'more round');

/** `tried`: the rules that a running search has tried so far. */
export function describeSearch(stage: SearchStage, search: Search, tried = 0): { title: string; text: string } {
  const { subject, rounds, dueAt, roundsNeeded = 1, triedInVain = 0 } = search;
  const verb = subject.shape.startsWith('number') ? 'rolls' : subject.shape.startsWith('hand') ? 'deals' : 'draws';
  switch (stage) {
    case 'running':
      return {
        title: `Finding how this site ${verb}`,
        text: sentences(tried > 0 && `${counted(tried, 'rule')} tried.`, 'You can play on meanwhile.'),
      };
    case 'stopped':
      return {
        title: 'You stopped the search for this site’s rule',
        text: 'Results that no known rule gives stay unchecked.',
      };
    case 'too-few-rounds':
      return {
        title: `About ${moreRounds(roundsNeeded)} to find how this site ${verb}`,
        text: 'There are too few to tell its rule from luck. A round counts once its seed is revealed, and past games are then judged again.',
      };
    case 'nothing-found':
      return {
        title: `Could not find how this site ${verb}`,
        text: sentences(
          triedInVain > 0
            ? `None of ${number(triedInVain)} rules gives its results.`
            : 'No search knows results of this kind.',
          'The site may have an unusual rule, or a value may have been misread.',
          triedInVain > 0 && `The search runs again after ${moreRounds(dueAt - rounds)}.`,
        ),
      };
  }
}
