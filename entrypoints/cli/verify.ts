import { writeFile } from 'node:fs/promises';
import { Totals } from '../../core/exports/totals';
import { Verifier } from '../../core/exports/verifier';
import { InputError } from '../../core/model/input-problem';
import type { Verification } from '../../core/model/verification';
import { USAGE_ERRORS } from '../../core/ui/cli/help';
import { describeVerification } from '../../core/ui/cli/verification';
import { describeProblem } from '../../core/ui/input-errors';
import { showInvisible } from '../../core/ui/sentences/invisible';
import { type FileOptions, loadRecipes, loadRoots, readFiles, searchSettings } from './input';
import { jsonLine, progress, refuse, STATUSES, screen, UsageError, write } from './output';

async function verifyFiles(paths: string[], options: FileOptions): Promise<Verification> {
  try {
    const verifier = new Verifier(await loadRecipes(options.recipe), searchSettings(options));
    const roots = await loadRoots(options.trust);
    await readFiles(paths, verifier);
    return await verifier.finish(roots);
  } catch (error) {
    if (error instanceof InputError) return new Totals().finish([error.problem]);
    throw error;
  }
}

/** It never replaces a file: `--save-rule rounds.csv` is an easy slip. */
async function saveRules(file: string, { rules }: Verification): Promise<void> {
  const recipes = rules.flatMap(({ state, recipe }) =>
    state === 'found' || state === 'carried' ? (recipe ?? []) : [],
  );
  if (recipes.length === 0) return void process.stderr.write(`${USAGE_ERRORS.noRule}\n`);
  const text = `${JSON.stringify(recipes.length === 1 ? recipes[0] : recipes, undefined, 2)}\n`;
  await writeFile(file, text, { flag: 'wx' }).catch(({ code }: NodeJS.ErrnoException) => {
    throw new UsageError(USAGE_ERRORS.notSaved(showInvisible(file), code));
  });
}

export async function verify(
  paths: string[],
  options: FileOptions & { json?: boolean; saveRule?: string },
): Promise<void> {
  const verification = await verifyFiles(paths, options);
  progress.clear();
  const { verdict, problems } = verification;
  process.exitCode = STATUSES[verdict];
  if (problems.length > 0) refuse(problems);
  const worded = problems.map((problem) => ({ ...problem, message: describeProblem(problem) }));
  await write(
    options.json ? jsonLine({ ...verification, problems: worded }) : describeVerification(verification, screen()),
  );
  if (options.saveRule !== undefined) await saveRules(options.saveRule, verification);
}
