import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../../scripts/setup/programs.js';

export const BUILT_COMMAND = join(ROOT, '.output/cli/fair-witness.js');

/** Runs the built `fair-witness`, with `input` on its standard input. */
export function fairWitness(args: string[], input?: string) {
  return spawnSync(process.execPath, [BUILT_COMMAND, ...args], { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
}
