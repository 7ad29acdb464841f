import { FileSeries } from '../assemble/files/file-series';
import type { InputKind, InputProblem } from '../model/input-problem';
import type { Recipe } from '../model/recipe';
import type { Series } from '../model/series';
import { openFile } from './file-reader';

export interface Input {
  kind: InputKind;
  series: Series[];
  /** The recipes that the input itself held. */
  recipes: Recipe[];
  /** Strings with no label that opened no commitment here. One may open a stored commitment. */
  seeds: string[];
  /** With any of these, the input must not be shown as passing. */
  problems: InputProblem[];
}

export interface ReadOptions {
  /** The user's own schemes. */
  recipes?: readonly Recipe[];
}

/** Reads several files together, so that a seed in one can open a commitment in another. */
export function readInputs(files: readonly { name?: string; text: string }[], options: ReadOptions = {}): Input {
  const input = new FileSeries(options.recipes);
  const given = input.recipes.length;
  // Recipes come first, since other files' rounds may need them.
  const isRecipe = ({ text }: { text: string }): number => Number(/"id"\s*:\s*"own\//.test(text.slice(0, 4096)));
  for (const { name, text } of files.toSorted((a, b) => isRecipe(b) - isRecipe(a))) {
    const reader = openFile(input, name);
    reader.push(text);
    reader.end();
  }
  input.finish();
  const { kind, problems, unusedSeeds, recipes } = input;
  const own = recipes.slice(0, recipes.length - given);
  return { kind, series: input.series(), recipes: own, seeds: unusedSeeds, problems };
}

/** Reads anything pasted or dropped: rounds, a proof, a site's export, a link, labelled lines or a recipe. */
export function readInput(text: string, options: ReadOptions & { name?: string } = {}): Input {
  return readInputs([{ name: options.name, text }], options);
}
