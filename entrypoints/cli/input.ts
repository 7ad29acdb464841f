import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import type { FileReader } from '../../core/exports/file-reader';
import type { SearchSettings } from '../../core/exports/pooling';
import { readInput } from '../../core/exports/read';
import { InputError } from '../../core/model/input-problem';
import type { Recipe } from '../../core/model/recipe';
import { STANDARD_INPUT } from '../../core/ui/cli/help';
import { describeSearch } from '../../core/ui/cli/rules';
import { describeReading } from '../../core/ui/cli/verification';
import { progress } from './output';

export interface FileOptions {
  recipe?: string[];
  trust?: string[];
  search: boolean;
}

export const searchSettings = ({ search }: FileOptions): SearchSettings => ({
  search,
  onProgress: (step) => progress.show(() => describeSearch(step)),
});

/** The system's code for a failed read, such as ENOENT. Any other error is thrown on. */
function codeOf(error: unknown): string {
  if (error instanceof Error && 'syscall' in error && 'code' in error) return String(error.code);
  throw error;
}

/** Feeds each file to its reader piece by piece. `-` is standard input. */
export async function readFiles(
  paths: readonly string[],
  target: { open(file: string): FileReader; readonly roundsRead: number },
): Promise<void> {
  for (const path of paths) {
    const name = path === '-' ? STANDARD_INPUT : path;
    const reader = target.open(name);
    try {
      const size = path === '-' ? 0 : (await stat(path)).size;
      const stream = path === '-' ? process.stdin : createReadStream(path);
      let read = 0;
      for await (const text of stream.setEncoding('utf8')) {
        reader.push(text);
        if (reader.stopped) break;
        read += text.length;
        progress.show(() => describeReading(name, target.roundsRead, size ? read / size : undefined));
      }
      reader.end();
    } catch (error) {
      reader.fail({ code: 'unreadable', value: codeOf(error) });
    }
  }
  progress.clear();
}

function readWhole(file: string): Promise<string> {
  return readFile(file, 'utf8').catch((error) => {
    throw new InputError('unreadable', { file, value: codeOf(error) });
  });
}

export async function loadRecipes(paths: readonly string[] = []): Promise<Recipe[]> {
  const all: Recipe[] = [];
  for (const file of paths) {
    const { recipes, problems } = readInput(await readWhole(file), { name: file });
    const [problem] = problems;
    if (problem) throw new InputError(problem.code, problem);
    if (recipes.length === 0) throw new InputError('recipe-invalid', { file });
    all.push(...recipes);
  }
  return all;
}

export function loadRoots(paths: readonly string[] = []): Promise<string[]> {
  return Promise.all(
    paths.map(async (file) => {
      const pem = await readWhole(file);
      const { rootNames } = await import('../../core/stamps/check');
      if (!rootNames(pem)?.length) throw new InputError('not-a-certificate', { file });
      return pem;
    }),
  );
}
