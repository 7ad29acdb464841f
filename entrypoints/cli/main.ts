#!/usr/bin/env node
import './compile-schemas';
import { CommanderError } from 'commander';
import { InputError } from '../../core/model/input-problem';
import { USAGE_ERRORS } from '../../core/ui/cli/help';
import { showInvisible } from '../../core/ui/sentences/invisible';
import { refuse, UNUSABLE, UsageError } from './output';
import { program } from './program';

/** Status 1 means a mismatch, so no failure of the command itself may end in it, as Node's and commander's would. */
function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : UNUSABLE;
  if (error instanceof CommanderError) return;
  if (error instanceof InputError) refuse([error.problem]);
  else if (error instanceof UsageError) process.stderr.write(`${error.message}\n`);
  else process.stderr.write(`${USAGE_ERRORS.crash(showInvisible(String(error)))}\n`);
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, closes the pipe. The status already set still stands.
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});
process.stderr.on('error', () => undefined);

program.parseAsync().catch(fail);
