import type { Examination } from '../../model/audit';
import type { Finding } from '../../model/findings';
import type { Series } from '../../model/series';
import type { Verdict } from '../../model/verdict';
import { describeFinding } from '../sentences/findings';
import { foundRulesOf, type RuleInUse } from '../sentences/found-rule';
import { describeHint, hintStrength } from '../sentences/hints';
import { showInvisible } from '../sentences/invisible';
import { ruleInWords } from '../sentences/rule';
import { formatUtc } from '../sentences/time';
import { describeTally, verdictName, verdictSummary } from '../sentences/verdicts';
import { number } from '../sentences/words';
import { factsOf } from './facts';

const MOST_FINDINGS = 4;

const REQUESTS: Readonly<Record<Verdict, string>> = {
  mismatch: 'Please compare these values with your own record of this game, and explain the difference.',
  waiting: 'Please reveal the server seed for this commitment.',
  incomplete: 'Please send your record of this game: the seeds, each nonce and result, and the rule that was used.',
  reproduced: 'Please confirm that these values agree with your own record of this game.',
  verified: 'Please confirm that these values agree with your own record of this game.',
};

function ruleLines({ recipe, settled }: RuleInUse): string[] {
  const intro = settled
    ? 'I worked out this rule from the seeds and the results. Please say whether it is yours:'
    : 'This rule fits, on too few rounds to be sure. Please say whether it is yours:';
  return [intro, ...ruleInWords(recipe).map((step, at) => `${at + 1}. ${showInvisible(step)}`)];
}

/** A few lines for a support desk. It asks for an explanation, and accuses nobody. */
export function ticketText(series: Series, { audit }: Examination): string {
  const seen = series.events.find((event) => event.kind === 'commitment')?.time;
  const rank = ({ level, alert }: Finding): number => (level === 'mismatch' ? 0 : alert ? 1 : 2);
  const findings = audit.findings
    .filter(({ level, code }) => level === 'mismatch' || level === 'incomplete' || code === 'never-revealed')
    .sort((a, b) => rank(a) - rank(b));
  const listed = findings.slice(0, MOST_FINDINGS).map((finding) => {
    const hints = (finding.hints ?? []).filter((hint) => hintStrength(hint) === 'strong').map(describeHint);
    return `- ${[describeFinding(finding), ...hints].join(' ')}`;
  });
  if (findings.length > MOST_FINDINGS) listed.push(`- And ${number(findings.length - MOST_FINDINGS)} or more others.`);
  const paragraphs = [
    [`I checked this game against its seeds. ${verdictName(audit.verdict)}: ${verdictSummary(audit)}`],
    [
      ...factsOf(series, audit).map(([name, value]) => `${name}: ${showInvisible(value)}`),
      ...(seen ? [`Commitment first seen: ${formatUtc(seen)}, by the player’s clock`] : []),
      `Checked: ${describeTally(audit)}`,
    ],
    ...foundRulesOf(audit, series.recipes).map(ruleLines),
    listed,
    [REQUESTS[audit.verdict], 'I can send a proof file, and a report with commands that redo the arithmetic.'],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}
