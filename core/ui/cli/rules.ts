import type { RuleReport, SearchProgress } from '../../model/rule-report';
import { showInvisible } from '../sentences/invisible';
import { ruleInWords } from '../sentences/rule';
import { schemeName } from '../sentences/scheme-names';
import { counted, number, quote } from '../sentences/words';
import { type Screen, wrap } from './terminal';

const MOST_RULES = 10;

const TITLES: Readonly<Record<RuleReport['state'], string>> = {
  found: 'Found the rule',
  likely: 'Likely rule',
  apart: 'A rule of its own',
  unknown: 'No rule found',
  carried: 'The rule that the proof carries',
};

function noteOn({ state, rounds, bits = 0, roundsNeeded = 0 }: RuleReport): string {
  const these = counted(rounds, 'round');
  const more = `About ${counted(roundsNeeded, 'more round')}`;
  switch (state) {
    case 'found':
      return `It was worked out from ${these}, with ${number(bits)} bits of agreement beyond the search. Hold it against the site’s own description.`;
    case 'likely':
      return `It fits, but ${these} cannot rule out luck. ${more} would settle it.`;
    case 'apart':
      return `It gives ${these}, while the rest of what looks like the same game follows another rule. If they are of another game, name it in a "game" field, or check them by themselves.`;
    case 'carried':
      return 'The exporter’s search found it. The site did not publish it, so hold it against the site’s own description.';
    default:
      return roundsNeeded > 0
        ? `Nothing that was tried gives ${these}, and so few allow only a short search. ${more} would allow a whole one.`
        : `Nothing that was tried gives ${these}.`;
  }
}

function ruleText(report: RuleReport, { paint, width }: Screen): string {
  const { state, game, scheme, recipe, field } = report;
  const title = TITLES[state] + (game === undefined ? '' : ` for ${showInvisible(game)}`);
  const steps = (recipe ? ruleInWords(recipe) : []).map(
    (step, at) => `  ${at + 1}. ${wrap(showInvisible(step), '     ', width).trimStart()}`,
  );
  const name = scheme === undefined || recipe ? '' : `: ${schemeName(scheme)} (${scheme})`;
  const taken = field === undefined ? '' : ` The results were taken from ${showInvisible(quote(field))}.`;
  return [paint('bold', title) + name, ...steps, wrap(noteOn(report) + taken, '  ', width)].join('\n');
}

/** A paragraph for each rule. */
export function describeRules(reports: readonly RuleReport[], screen: Screen): string[] {
  const hidden = reports.length - MOST_RULES;
  const shown = reports.slice(0, MOST_RULES).map((report) => ruleText(report, screen));
  return hidden > 0 ? [...shown, `${number(hidden)} more are listed by --json.`] : shown;
}

export const describeSearch = ({ tried, share }: SearchProgress): string =>
  `Looking for the rule: ${number(tried)} tried, ${Math.floor(share * 100)}%`;
