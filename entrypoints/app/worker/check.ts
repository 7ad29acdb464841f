import { draftOf, readDraft, standingAlone } from '../../../core/exports/form';
import { RuleFinder } from '../../../core/exports/pooling';
import { namedAs } from '../../../core/exports/pooling/unnamed';
import { type Input, readBlobs } from '../../../core/exports/read';
import { slipsUnderAnyScheme } from '../../../core/exports/slips';
import type { Draft } from '../../../core/model/draft';
import type { InputProblem } from '../../../core/model/input-problem';
import type { Series } from '../../../core/model/series';
import { rowOf, type SeriesRow } from '../../../core/model/snapshot';
import { VERDICTS } from '../../../core/model/verdict';
import { inspect } from '../../../core/ui/actions/inspect';
import type { Checked } from '../../../core/ui/app/check/result-view';
import type { Snapshot } from '../../../core/ui/app/series/source';
import type { Inspection } from '../../../core/ui/components/series-details';
import type { Context } from './context';
import { inBatches, type Parts } from './parts';
import { SearchReporter } from './searching';
import { show } from './shown';
import { joinStored, storedSeeds } from './stored-seeds';
import { recallCheckpoints } from './walk';

/** `scheme`: that of every round that names none. */
export type Given = ({ draft: Draft } | { text: string; files: File[] }) & { scheme?: string };

/** The longest string that a browser holds is a little more. */
const MAX_FILE_BYTES = 500_000_000;

let held: Series[] = [];

export const heldSeries = (): Series[] => held;

function tooLarge({ name }: File): InputProblem {
  return { code: name.endsWith('.har') ? 'recording-too-large' : 'too-large', file: name, limit: MAX_FILE_BYTES };
}

async function read(given: Given, { recipes }: Context, finder: RuleFinder): Promise<Input> {
  if ('draft' in given) return readDraft(given.draft, recipes);
  const pasted = given.text.trim() ? [{ blob: new Blob([given.text]) }] : [];
  const files = given.files.filter(({ size }) => size <= MAX_FILE_BYTES).map((blob) => ({ name: blob.name, blob }));
  const refused = given.files.filter(({ size }) => size > MAX_FILE_BYTES).map(tooLarge);
  const input = await readBlobs([...pasted, ...files], { recipes, storedSeeds, finder, scheme: given.scheme });
  return { ...input, problems: [...refused, ...input.problems] };
}

const rank = ({ verdict }: SeriesRow): number => VERDICTS.indexOf(verdict);

/** Audits each series and shows the worst. Of input with problems, only what is a mismatch all the same is kept. */
export async function checkSeries(all: Series[], context: Context, problems: InputProblem[] = []): Promise<Checked> {
  recallCheckpoints(context);
  const audited: { series: Series; row: SeriesRow }[] = [];
  let worst: { inspection: Inspection; row: SeriesRow } | undefined;
  for (const series of all) {
    const inspection = await inspect(series, context.roots);
    const row = rowOf(series, inspection.examination.audit);
    if (problems.length > 0 && row.verdict !== 'mismatch') continue;
    audited.push({ series, row });
    if (!worst || rank(row) < rank(worst.row)) worst = { inspection, row };
  }
  audited.sort((a, b) => rank(a.row) - rank(b.row));
  held = audited.map(({ series }) => series);
  return {
    problems,
    rows: audited.map(({ row }) => row),
    first: worst && show(worst.inspection),
    recipes: [],
    seeds: [],
  };
}

export async function check(given: Given, context: Context): Promise<Checked> {
  const reporter = new SearchReporter();
  const finder = new RuleFinder({ search: context.search, onProgress: (progress) => reporter.tell(progress) });
  const input = await read(given, context, finder);
  const { series: joined, seeds } = await joinStored(input, !('draft' in given));
  const { scheme } = given;
  const series = finder.withRules(scheme ? joined.map((each) => namedAs(each, scheme, context.recipes)) : joined);
  reporter.end();
  const [only, another] = joined;
  const isRead = input.problems.every(({ code }) => code === 'text-unsure') && input.recipes.length === 0;
  const formOf = (fitted?: string): Draft | undefined =>
    only && !another && isRead ? draftOf(only, fitted, input.notes.length > 0) : undefined;
  const isOne = formOf() !== undefined;
  const checked = await checkSeries(isOne ? series.map(standingAlone) : series, context, input.problems);
  const [draft, rules] = [formOf(checked.first?.audit.scheme), finder.reports()];
  const isOpen = only && draft && !draft.scheme && !scheme && checked.first?.audit.verdict === 'incomplete';
  const someRuleFits = rules.some(({ state }) => state === 'likely');
  const slips = isOpen ? slipsUnderAnyScheme(only, someRuleFits) : [];
  return { ...checked, kind: input.kind, recipes: input.recipes, notes: input.notes, seeds, draft, rules, slips };
}

export async function showHeld(index: number, roots: string[]): Promise<Snapshot | undefined> {
  const series = held[index];
  return series && show(await inspect(series, roots));
}

export async function* heldParts(): AsyncGenerator<{ parts: Parts; total: number }> {
  const total = held.reduce((sum, { events }) => sum + events.length, 0);
  for await (const parts of inBatches(held)) yield { parts, total };
}
