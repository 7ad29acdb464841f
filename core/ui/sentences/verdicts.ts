import type { Audit, Line } from '../../model/audit';
import type { FindingCode, Reason } from '../../model/findings';
import { isFound } from '../../model/recipe';
import type { Verdict } from '../../model/verdict';
import { alertOf } from './alerts';
import { summariseAlert } from './findings';
import { straysOf } from './strays';
import { capitalise, counted, number, sentences } from './words';

export const ODDS_NOTE = 'A verdict says where the results came from, not that the odds are good.';

export function verdictName(verdict: Verdict): string {
  return capitalise(verdict);
}

/** What each verdict means, whatever the game. */
export const VERDICT_MEANINGS: Readonly<Record<Verdict, string>> = {
  verified: 'The commitment was saved before play, and every round follows from the seeds.',
  reproduced: 'The arithmetic holds, but not all of it was witnessed in order.',
  incomplete: 'Nothing contradicts, but a part could not be checked.',
  waiting: 'The server seed is not revealed yet.',
  mismatch: 'Two things that should agree do not.',
};

const MISMATCH_SUMMARIES: Partial<Record<FindingCode, string>> = {
  'seed-mismatch': 'The revealed seed is not the one that was committed to.',
  'commitment-changed': 'The commitment was replaced by another.',
  'client-seed-changed': 'The client seed that was used is not the one that was confirmed.',
  'nonce-reused': 'Two different rounds were played on one nonce.',
  'version-changed': 'The shuffle version that was used is not the one that was due.',
};

function has(audit: Audit, code: FindingCode): boolean {
  return audit.findings.some((finding) => finding.code === code);
}

export function isInPlay(audit: Audit): boolean {
  return audit.verdict === 'waiting' && !has(audit, 'never-revealed');
}

/** Play may go on whatever the verdict is: a finding can come before the seed does. */
export function isSeedToCome(audit: Audit): boolean {
  return audit.serverSeed === undefined && !has(audit, 'never-revealed');
}

export function roundCount({ rounds }: Audit): number {
  return rounds.matched + rounds.mismatched + rounds.unchecked;
}

function mismatchSummary(audit: Audit): string {
  const first = audit.findings.find((finding) => finding.level === 'mismatch');
  const summary = first && MISMATCH_SUMMARIES[first.code];
  if (summary) return summary;
  const { mismatched } = audit.rounds;
  if (mismatched === 0) return VERDICT_MEANINGS.mismatch;
  const strays = audit.findings.flatMap((finding) => (finding.level === 'mismatch' ? straysOf(finding) : [])).length;
  if (mismatched === 1 && strays > 0) return `${counted(strays, 'card does', 'cards do')} not follow from the seeds.`;
  if (roundCount(audit) === 1) return 'The result does not follow from the seeds.';
  return `${number(mismatched)} of ${counted(roundCount(audit), 'round')} ${mismatched === 1 ? 'does' : 'do'} not follow from the seeds.`;
}

function waitingSummary(audit: Audit): string {
  if (has(audit, 'never-revealed')) return 'The game is over, but its server seed has not been revealed.';
  if (audit.lines.witnessed === 'yes') return 'The commitment is saved. The check runs when the seed is revealed.';
  return VERDICT_MEANINGS.waiting;
}

/** What would be an alert in live play. A file raises none, and its verdict still may not say that nothing contradicts. */
const DIFFERENCES: ReadonlySet<string | undefined> = new Set<FindingCode | Reason>([
  'layout-differs',
  'terms-changed',
  'near-miss',
  'partly-right',
  'maybe-other-game',
  'rule-apart',
  'slip',
  'second-field',
  'picks',
  'reading-unconfirmed',
  'maybe-other-seed',
  'lookalike',
  'screen',
]);

function meaning(audit: Audit): string {
  const alert = alertOf(audit);
  if (alert) return summariseAlert(alert);
  if (audit.verdict === 'mismatch') return mismatchSummary(audit);
  if (audit.verdict === 'waiting') return waitingSummary(audit);
  if (audit.findings.some(({ code, reason }) => DIFFERENCES.has(code) || DIFFERENCES.has(reason)))
    return 'Something differs, but an honest cause is still possible.';
  const blockers = audit.findings.filter((finding) => finding.level === 'reproduced');
  if (
    audit.verdict === 'reproduced' &&
    blockers.length > 0 &&
    blockers.every(({ code }) => code === 'scheme-inferred')
  ) {
    if (isFound({ id: audit.scheme ?? '' }))
      return 'The arithmetic holds, under a rule that was worked out from the results.';
    return 'The arithmetic holds, with a detail that was worked out from this game itself.';
  }
  return VERDICT_MEANINGS[audit.verdict];
}

function coverage(audit: Audit): string | false {
  const { serverSeed, cardsCompared, cardsSeen, rounds } = audit;
  if (serverSeed === undefined) return false;
  if (cardsSeen > 0) return `The verdict covers ${number(cardsCompared)} of ${counted(cardsSeen, 'card')} seen.`;
  const count = roundCount(audit);
  return (
    audit.verdict !== 'mismatch' &&
    count > 1 &&
    `The verdict covers ${number(count - rounds.unchecked)} of ${counted(count, 'round')}.`
  );
}

/** The verdict's own line: what it means for this series, and how many of the cards or rounds it covers. */
export function verdictSummary(audit: Audit): string {
  return sentences(meaning(audit), coverage(audit));
}

const WITNESSED: Readonly<Record<Line, string>> = {
  yes: 'Commitment seen before play',
  no: 'Commitment not seen before play',
  waiting: 'Commitment not seen yet',
  unknown: 'Commitment not known to come before play',
};

const OWN_SEED: Readonly<Record<Line, string>> = {
  yes: 'Your own seed came after the commitment',
  no: 'No seed of your own came after the commitment',
  waiting: 'No seed of your own has been set yet',
  unknown: 'Not known whether your own seed came after it',
};

const SEED: Readonly<Record<Line, string>> = {
  yes: 'Seed matches the commitment',
  no: 'Seed does not match the commitment',
  waiting: 'Seed not revealed yet',
  unknown: 'Seed could not be checked against a commitment',
};

const ROUNDS: Readonly<Record<Line, string>> = {
  yes: 'match the seeds',
  no: 'do not match the seeds',
  waiting: 'will be checked after the reveal',
  unknown: 'could not all be checked',
};

const CARD_GAMES = /\/(?:shuffle-v\d|deck|blackjack|baccarat|videopoker|hilo)$/;

export interface PlainLine {
  state: Line;
  text: string;
  /** It is about the order of events, so a no contradicts nothing. */
  isOrder?: true;
}

export function plainLines({ lines, cardsSeen, scheme = '' }: Audit): PlainLine[] {
  const cards = cardsSeen > 0 || CARD_GAMES.test(scheme);
  return [
    { state: lines.witnessed, text: WITNESSED[lines.witnessed], isOrder: true },
    ...(lines.ownSeed ? [{ state: lines.ownSeed, text: OWN_SEED[lines.ownSeed], isOrder: true as const }] : []),
    { state: lines.seed, text: SEED[lines.seed] },
    { state: lines.rounds, text: `${cards ? 'Cards' : 'Results'} ${ROUNDS[lines.rounds]}` },
  ];
}

/** How much the verdict covers: "3 rounds matched · 156 cards compared". */
export function describeTally({ rounds, cardsSeen, cardsCompared, verdict }: Audit): string {
  const parts: [number, string][] = [
    [rounds.matched, 'matched'],
    [rounds.mismatched, 'mismatched'],
    [rounds.unchecked, verdict === 'waiting' ? 'saved' : 'unchecked'],
  ];
  const tally = parts
    .filter(([count]) => count > 0)
    .map(([count, word], index) => `${index === 0 ? counted(count, 'round') : number(count)} ${word}`);
  const cards =
    cardsSeen > cardsCompared
      ? `${number(cardsCompared)} of ${counted(cardsSeen, 'card')}`
      : counted(cardsCompared, 'card');
  if (cardsCompared > 0) tally.push(`${cards} compared`);
  return tally.join(' · ') || 'No rounds yet';
}
