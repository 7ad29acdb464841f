import { once } from 'node:events';
import { escapeUnits } from '../../core/decode/files/cell';
import type { InputProblem } from '../../core/model/input-problem';
import type { Verdict } from '../../core/model/verdict';
import { coloured, plain, type Screen } from '../../core/ui/cli/terminal';
import { describeProblem } from '../../core/ui/input-errors';

export const UNUSABLE = 2;
export const STATUSES: Readonly<Record<Verdict, number>> = {
  verified: 0,
  reproduced: 0,
  mismatch: 1,
  incomplete: 3,
  waiting: 3,
};

/** The options given cannot be used. */
export class UsageError extends Error {}

export function screen(): Screen {
  const { isTTY, columns } = process.stdout;
  const hasColour = isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return { paint: hasColour ? coloured : plain, width: isTTY && columns ? columns : Number.POSITIVE_INFINITY };
}

export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** JSON with the same value and no raw control character: JSON itself escapes only the first 32. */
export function escapeControls(json: string): string {
  return json.replace(/[\u007f-\u009f\p{Cf}\u2028\u2029]/gu, escapeUnits);
}

export const jsonLine = (value: unknown): string => `${escapeControls(JSON.stringify(value))}\n`;

export function refuse(problems: readonly InputProblem[]): void {
  process.exitCode = UNUSABLE;
  progress.clear();
  for (const problem of problems) process.stderr.write(`${describeProblem(problem)}\n`);
}

const PROGRESS_INTERVAL_MS = 200;

/** One line on a terminal that is rewritten as work goes on. Short work shows none. */
class Progress {
  #shownAt = performance.now();
  #visible = false;

  show(describe: () => string): void {
    if (!process.stderr.isTTY || performance.now() - this.#shownAt < PROGRESS_INTERVAL_MS) return;
    [this.#shownAt, this.#visible] = [performance.now(), true];
    process.stderr.write(`\r${describe().slice(0, (process.stderr.columns || 80) - 1)}\u001b[K`);
  }

  clear(): void {
    if (this.#visible) process.stderr.write('\r\u001b[K');
    this.#visible = false;
  }
}

export const progress = new Progress();
