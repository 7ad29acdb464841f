import type { BackupProblem, RestoreResult } from '../../model/backup';
import type { CommandResults } from '../../model/messages';
import type { Source } from '../../model/series';
import type { SeriesRow } from '../../model/snapshot';
import { VERDICTS, type Verdict } from '../../model/verdict';
import { seriesTitle, siteName } from '../sentences/series';
import { verdictName } from '../sentences/verdicts';
import { counted, number, quote, sentences } from '../sentences/words';
import type { Question } from './parts/confirm';
import type { Outcome } from './parts/job-status';

export const WORKER_FAILED = 'the browser stopped the work, perhaps for lack of memory.';
export const NOT_FINISHED = 'it did not finish.';
export const SERIES_GONE = 'a series is no longer stored.';

export const BAD_ADDRESS = 'that is not a web address, such as https://example.com.';
export const NOT_ALLOWED = 'the browser was not allowed to reach that host.';
export const NOT_A_CERTIFICATE = 'that holds no certificate in PEM form.';

export const FIND_THE_RULE = 'Find the rule for me';

export const JOBS = {
  check: 'Checking',
  recheck: 'Checking everything',
  backUp: 'Backing up',
  restore: 'Restoring',
  save: 'Saving',
  export: 'Exporting',
  delete: 'Deleting',
  walk: 'Walking the chain',
  openGame: 'Reading the game and looking for its rule',
  tryRecipe: 'Trying the recipe',
  lookUp: 'Looking up the request',
} as const;

export const SOURCE_TAGS: Readonly<Record<Source, string>> = {
  captured: '',
  restored: 'Restored',
  proof: 'Proof',
  file: 'Imported',
  recording: 'Recording',
};

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
export const failed = (job: string, error: unknown): Outcome => ({
  tone: 'mismatch',
  text: `${job} failed: ${messageOf(error)}`,
});
export const cancelled = (job: string): Outcome => ({ tone: 'waiting', text: `${job} was cancelled.` });
export const interrupted = (job: string): Outcome => ({
  tone: 'incomplete',
  text: `${job} did not finish, because its tab was closed. Nothing was lost: start it again to do the rest.`,
});
export const exported = (name: string): Outcome => ({ tone: 'verified', text: `${name} is in your downloads.` });
export const seriesCount = (count: number): string => counted(count, 'series', 'series');
export const outOf = (done: number, total: number, noun: string): string =>
  `${number(done)} of ${number(total)} ${noun}`;
export const seriesLink = (id: string): string => `#series/${encodeURIComponent(id)}`;
export const recipeLink = (id: string): string => `#check/recipe/${encodeURIComponent(id)}`;
export const rowTitle = (row: SeriesRow): string => seriesTitle({ ...row, audit: row });

export function roundsIn(rows: readonly Pick<SeriesRow, 'rounds'>[]): number {
  return rows.reduce((sum, { rounds }) => sum + rounds.matched + rounds.mismatched + rounds.unchecked, 0);
}

/** "1 Mismatch, 12 Verified". */
export function verdictCounts(verdicts: readonly Verdict[]): string {
  return VERDICTS.flatMap((verdict) => {
    const count = verdicts.filter((each) => each === verdict).length;
    return count > 0 ? `${number(count)} ${verdictName(verdict)}` : [];
  }).join(', ');
}

export function deleteQuestion(rows: readonly SeriesRow[], origin?: string): Omit<Question, 'onConfirm'> {
  const count = (verdict: Verdict): number => rows.filter((row) => row.verdict === verdict).length;
  return {
    title: origin ? `Delete everything from ${siteName(origin)}?` : `Delete ${seriesCount(rows.length)}?`,
    text: sentences(
      `This removes ${seriesCount(rows.length)} with ${counted(roundsIn(rows), 'round')} from this browser, and cannot be undone.`,
      origin && 'What was learned about the site is forgotten too.',
      count('mismatch') > 0 && `The evidence of ${counted(count('mismatch'), 'mismatch', 'mismatches')} goes too.`,
      count('waiting') > 0 && `${counted(count('waiting'), 'is', 'are')} still waiting for a seed.`,
    ),
    action: 'Delete',
  };
}

export const deleted = (count: number): Outcome => ({ tone: 'waiting', text: `Deleted ${seriesCount(count)}.` });

export function rechecked(verdicts: readonly Verdict[], changed: number, failures: readonly string[]): Outcome {
  const passed = failures.length > 0 ? 'incomplete' : 'waiting';
  return {
    tone: verdicts.includes('mismatch') ? 'mismatch' : passed,
    text: sentences(
      `Checked ${seriesCount(verdicts.length)} again: ${verdictCounts(verdicts) || 'none'}.`,
      changed === 0 ? 'No verdict changed.' : `${counted(changed, 'verdict')} changed.`,
      failures.length > 0 && `${seriesCount(failures.length)} could not be checked:`,
    ),
    details: failures.slice(0, 20),
  };
}

export function backedUp(count: number): Outcome {
  return {
    tone: 'verified',
    text: `A backup of ${seriesCount(count)}, with your recipes and what was learned, is in your downloads.`,
  };
}

function describeSaved({ added, merged, unchanged }: CommandResults['save']): string {
  return sentences(
    `${seriesCount(added)} added.`,
    merged > 0 && `${number(merged)} merged with what was here.`,
    unchanged > 0 && `${number(unchanged)} already here.`,
  );
}

export function saved(result: CommandResults['save']): Outcome {
  return { tone: 'verified', text: describeSaved(result), link: { href: '#history', text: 'Open the history' } };
}

function describeBackupProblem({ code, line = 0, series = '' }: BackupProblem): string {
  const at = `Line ${number(line)}`;
  return {
    'not-a-backup': 'This is not a Fair Witness backup. To read a proof or an export, use “Check a game”.',
    'newer-version': 'This backup was made by a newer Fair Witness. Update the extension to restore it.',
    'line-unreadable': `${at} is damaged and cannot be read.`,
    'line-too-long': `${at} is far longer than any that a backup has, so reading stopped there.`,
    'series-broken': `${at}: the series from ${quote(series)} is not whole, so it was left out.`,
    'cut-short': 'The backup is cut short or lacks some lines, so series may be missing.',
  }[code];
}

export function restored(result: RestoreResult): Outcome {
  const { problems, recipes, roots, sites, recipesKept } = result;
  const nothing =
    problems.length > 0 && result.added + result.merged + result.unchanged + recipes + roots + sites === 0;
  const details = [
    ...problems.slice(0, 20).map(describeBackupProblem),
    ...(problems.length > 20 ? [`And ${counted(problems.length - 20, 'more problem')}.`] : []),
    ...recipesKept.map((id) => `You have another recipe named ${quote(id)} for that site. Yours was kept.`),
  ];
  if (nothing) return { tone: 'mismatch', text: 'Nothing was restored.', details };
  return {
    tone: details.length > 0 ? 'incomplete' : 'verified',
    text: sentences(
      problems.length > 0 ? 'Restored in part:' : 'Restored:',
      describeSaved(result),
      recipes > 0 && `${counted(recipes, 'recipe')} added.`,
      roots > 0 && `${counted(roots, 'time-stamp root is', 'time-stamp roots are')} now trusted: see Settings.`,
      sites > 0 && `What was learned about ${counted(sites, 'site')} is here too.`,
    ),
    details,
  };
}
