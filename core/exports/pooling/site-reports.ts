import { poolOf } from '../../learn/samples';
import { roundsNeeded } from '../../learn/search';
import { entryFor } from '../../learn/settle';
import type { SiteKnowledge } from '../../model/evidence';
import { rulesOf, type Subject } from '../../model/knowledge';
import type { RuleReport } from '../../model/rule-report';

/** The rules that searches found for a site, and the games for which they are still wanted. */
export function reportsOf({ known, samples, recipes = [], searches = [] }: SiteKnowledge): RuleReport[] {
  const about = (subject: Subject, id: string | undefined): Omit<RuleReport, 'state'> => ({
    game: subject.game ?? subject.label,
    rounds: poolOf(samples, subject).length,
    scheme: id,
    recipe: recipes.find((recipe) => recipe.id === id),
  });
  const found = known.flatMap((entry): RuleReport[] =>
    'subject' in entry
      ? [{ state: 'found', ...about(entry.subject, rulesOf(entry)[0]?.scheme), bits: Math.floor(entry.bits) }]
      : [],
  );
  const open = searches
    .filter(({ subject }) => !entryFor(known, subject))
    .map(({ subject, found: [id] = [] }): RuleReport => {
      const report = about(subject, id);
      const more = roundsNeeded(poolOf(samples, subject), report.recipe?.searchBits);
      return report.recipe
        ? { state: 'likely', ...report, roundsNeeded: Math.max(1, more ?? 1) }
        : { state: 'unknown', ...report, roundsNeeded: more };
    });
  return [...found.filter(({ recipe }) => recipe), ...open];
}
