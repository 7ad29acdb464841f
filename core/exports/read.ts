import { FileSeries } from '../assemble/files/file-series';
import type { InputKind, InputProblem } from '../model/input-problem';
import type { Recipe } from '../model/recipe';
import type { Series } from '../model/series';
import type { TextNote } from '../model/text-note';
import { type FileReader, openFile } from './file-reader';
import { finishInput, type StoredSeeds } from './finish-input';
import { RuleFinder } from './pooling';

const HEAD_LENGTH = 4096;

export interface Input {
  kind: InputKind;
  series: Series[];
  /** The recipes that the input itself held. */
  recipes: Recipe[];
  /** Strings with no label that opened no commitment here. One may open a stored commitment. */
  seeds: string[];
  /** With any of these, the input must not be shown as passing. */
  problems: InputProblem[];
  notes: TextNote[];
}

export interface ReadOptions {
  /** The user's own schemes. */
  recipes?: readonly Recipe[];
  /** Chosen for the rounds that name none. It helps to read copied text, and is not put in the series. */
  scheme?: string;
}

/** Recipes come first, since other files' rounds may need them. */
const isRecipe = (head: string): number => Number(/"id"\s*:\s*"(?:own|found)\//.test(head.slice(0, HEAD_LENGTH)));

function inputOf(input: FileSeries, options: ReadOptions): Input {
  const { kind, problems, unusedSeeds, recipes, notes } = input;
  const own = recipes.slice(0, recipes.length - (options.recipes?.length ?? 0));
  return { kind, series: input.series(), recipes: own, seeds: unusedSeeds, problems, notes };
}

/** Reads several texts together, so that a seed in one can open a commitment in another. It plays no recording. */
export function readInputs(files: readonly { name?: string; text: string }[], options: ReadOptions = {}): Input {
  const input = new FileSeries(options.recipes);
  input.scheme = options.scheme;
  for (const { name, text } of files.toSorted((a, b) => isRecipe(b.text) - isRecipe(a.text))) {
    const reader = openFile(input, name);
    reader.push(text);
    reader.end();
  }
  input.finish();
  return inputOf(input, options);
}

async function readBlob(reader: FileReader, blob: Blob): Promise<void> {
  const pieces = blob.stream().pipeThrough(new TextDecoderStream()).getReader();
  for (let piece = await pieces.read(); !piece.done && !reader.stopped; piece = await pieces.read())
    reader.push(piece.value);
  await pieces.cancel();
  reader.end();
}

/** The same for files of any kind, recordings included. Each is read piece by piece. */
export async function readBlobs(
  files: readonly { name?: string; blob: Blob }[],
  options: ReadOptions & { storedSeeds?: StoredSeeds; finder?: RuleFinder } = {},
): Promise<Input> {
  const input = new FileSeries(options.recipes);
  input.scheme = options.scheme;
  const { finder = new RuleFinder() } = options;
  const headOf = (blob: Blob): Promise<string> => blob.slice(0, HEAD_LENGTH).text();
  const ranked = await Promise.all(
    files.map(async (file) => ({ ...file, rank: await headOf(file.blob).then(isRecipe, () => 0) })),
  );
  for (const { name, blob } of ranked.sort((a, b) => b.rank - a.rank)) {
    const reader = openFile(input, name, finder);
    await readBlob(reader, blob).catch((error) => reader.fail({ code: 'unreadable', value: String(error) }));
  }
  await finishInput(input, finder, options.storedSeeds);
  return inputOf(input, options);
}

/** Reads anything pasted or dropped: rounds, a proof, a site's export, a link, labelled lines or a recipe. */
export function readInput(text: string, options: ReadOptions & { name?: string } = {}): Input {
  return readInputs([{ name: options.name, text }], options);
}
