import { Totals } from '../../core/exports/totals';
import { Verifier } from '../../core/exports/verifier';
import { InputError } from '../../core/model/input-problem';
import type { Verification } from '../../core/model/verification';
import { describeVerification } from '../../core/ui/cli/verification';
import { describeProblem } from '../../core/ui/input-errors';
import { type FileOptions, loadRecipes, loadRoots, readFiles } from './input';
import { jsonLine, refuse, STATUSES, screen, write } from './output';

async function verifyFiles(paths: string[], options: FileOptions): Promise<Verification> {
  try {
    const verifier = new Verifier(await loadRecipes(options.recipe));
    const roots = await loadRoots(options.trust);
    await readFiles(paths, verifier);
    return await verifier.finish(roots);
  } catch (error) {
    if (error instanceof InputError) return new Totals().finish([error.problem]);
    throw error;
  }
}

export async function verify(paths: string[], options: FileOptions & { json?: boolean }): Promise<void> {
  const verification = await verifyFiles(paths, options);
  const { verdict, problems } = verification;
  process.exitCode = STATUSES[verdict];
  if (problems.length > 0) refuse(problems);
  const worded = problems.map((problem) => ({ ...problem, message: describeProblem(problem) }));
  await write(
    options.json ? jsonLine({ ...verification, problems: worded }) : describeVerification(verification, screen()),
  );
}
