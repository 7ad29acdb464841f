import { type Finding, finding, type Hint } from '../../model/findings';
import { parseDaily } from '../../schemes/daily';
import { explainRounds } from '../../schemes/slips';
import { otherShuffle } from '../declared';
import { MISMATCHED, type Table } from '../replay/table';
import { type Check, MAX_FINDINGS } from './check';

const HINT_ROUNDS = 8;

/** The slips that would explain these failing rounds, all of one group. */
export function hintsFor(table: Table, indices: number[]): Hint[] {
  const { facts, opening } = table;
  const way = table.group(indices[0] ?? 0).way;
  if (!way || !opening.reveal) return [];
  return explainRounds({
    scheme: way.scheme,
    serverSeed: opening.reveal.seed,
    commitment: facts.commitments[0]?.hash,
    neighbours: facts.series.neighbours,
    rounds: indices.slice(0, HINT_ROUNDS).map((index) => ({
      clientSeed: table.clientSeeds[index] ?? '',
      nonce: Math.max(0, table.nonce(index)),
      round: table.decisiveStep(index),
    })),
  });
}

function describe(table: Table, index: number): Finding {
  const comparison = table.compare(index);
  return finding('outcome-mismatch', {
    round: index,
    nonce: table.nonce(index) < 0 ? undefined : table.nonce(index),
    scheme: table.group(index).way?.scheme.id,
    positions: comparison?.differences,
    got: table.decisiveStep(index).outcome,
    expected: comparison?.expected,
  });
}

/** Each round is the one that the seeds give, in the shuffle version that was due. */
export const outcomesFollow: Check = (table) => {
  const { statuses, otherVersion, facts, opening } = table;
  const daily = opening.reveal && parseDaily(opening.reveal.seed);
  const findings: Finding[] = [];
  const failed: number[] = [];
  for (
    let index = statuses.indexOf(MISMATCHED);
    index >= 0 && failed.length < MAX_FINDINGS;
    index = statuses.indexOf(MISMATCHED, index + 1)
  ) {
    const due = table.group(index).way?.scheme.id ?? '';
    // In a file nothing was announced: the wrong version is a slip, which the hints name.
    if (!otherVersion.has(index) || (facts.sample && !daily)) failed.push(index);
    else if (findings.length === 0) {
      const where = { round: index, nonce: table.nonce(index), reason: daily ? ('daily' as const) : undefined };
      findings.push(finding('version-changed', { ...where, expected: due, got: otherShuffle(due) }));
    }
  }
  const [first, ...rest] = failed.map((index) => describe(table, index));
  if (!first) return findings;
  const alike = failed.filter((index) => table.group(index) === table.group(failed[0] ?? 0));
  return [...findings, { ...first, hints: hintsFor(table, alike) }, ...rest];
};
