import type { Audit, Examination, Line, Tally } from '../model/audit';
import { type Finding, finding, Level } from '../model/findings';
import type { Series } from '../model/series';
import type { Verdict } from '../model/verdict';
import { allChecked } from './checks/all-checked';
import type { Check } from './checks/check';
import { clientSeedHonoured } from './checks/client-seed';
import { commitmentKept, promiseKept } from './checks/commitment-kept';
import { commitmentWitnessed, isWitnessed } from './checks/commitment-witnessed';
import { noNonceSkipped } from './checks/nonce-gaps';
import { noNonceRepeated, noncesInOrder } from './checks/nonce-order';
import { outcomesFollow } from './checks/outcomes';
import { outcomesWitnessed } from './checks/outcomes-witnessed';
import { recordWhole } from './checks/record-whole';
import { schemeStanding } from './checks/scheme-standing';
import { seedOpensCommitment } from './checks/seed';
import { seedSecret, whyPublic } from './checks/seed-secret';
import { declaredScheme } from './declared';
import { freshSeedOf } from './fresh-seed';
import { replay } from './replay/replay';
import { MATCHED, MISMATCHED, type Table } from './replay/table';
import { cardsCompared, reportRound } from './report';

const CHECKS: Check[] = [
  seedOpensCommitment,
  commitmentKept,
  promiseKept,
  commitmentWitnessed,
  seedSecret,
  clientSeedHonoured,
  outcomesFollow,
  allChecked,
  noNonceRepeated,
  noNonceSkipped,
  noncesInOrder,
  outcomesWitnessed,
  schemeStanding,
  recordWhole,
];

function runChecks(table: Table): Finding[] {
  const findings: Finding[] = [];
  for (const check of CHECKS) for (const found of check(table)) findings.push(found);
  // What was lost may be just what would have explained the rest.
  const trusted = table.facts.series.damaged ? findings.filter(({ level }) => level !== 'mismatch') : findings;
  return trusted.sort((a, b) => Level.options.indexOf(a.level) - Level.options.indexOf(b.level));
}

function tally(statuses: Uint8Array): Tally {
  let matched = 0;
  let mismatched = 0;
  for (let index = 0; index < statuses.length; index++) {
    if (statuses[index] === MATCHED) matched++;
    else if (statuses[index] === MISMATCHED) mismatched++;
  }
  return { matched, mismatched, unchecked: statuses.length - matched - mismatched };
}

function verdictOf(table: Table, worst: Level | undefined): Verdict {
  if (worst === 'mismatch') return 'mismatch';
  if (!table.opening.reveal && !table.facts.series.damaged) return 'waiting';
  return worst === 'incomplete' || worst === 'reproduced' ? worst : 'verified';
}

const SEED_LINES = {
  unrevealed: 'waiting',
  uncommitted: 'unknown',
  opens: 'yes',
  fails: 'no',
  unsure: 'unknown',
} as const;

function roundsLine(table: Table, rounds: Tally): Line {
  if (rounds.mismatched > 0) return 'no';
  if (!table.opening.reveal) return 'waiting';
  return rounds.matched > 0 && rounds.unchecked === 0 ? 'yes' : 'unknown';
}

function summarise(table: Table): Audit {
  const { facts, opening } = table;
  const findings = runChecks(table);
  const rounds = tally(table.statuses);
  // No check may forget a round: one that went unchecked always costs the pass.
  if (opening.reveal && rounds.unchecked > 0 && !['mismatch', 'incomplete'].includes(findings[0]?.level ?? '')) {
    findings.unshift(finding('scheme-unknown', { count: rounds.unchecked }));
  }
  const verdict = verdictOf(table, findings[0]?.level);
  const judged = table.groups.find(({ way, standing }) => way && (standing || table.inferred))?.way?.scheme;
  const playing = facts.series.source === 'captured' && !facts.statuses.some((status) => status.ended || status.recap);
  return {
    verdict,
    lines: {
      witnessed: isWitnessed(table) ? 'yes' : 'no',
      seed: SEED_LINES[opening.state],
      rounds: roundsLine(table, rounds),
    },
    rounds,
    findings,
    cardsSeen: cardsCompared(table),
    learned: [],
    cardsCompared: cardsCompared(table),
    scheme:
      judged?.id ??
      [...table.placings.values()][0]?.scheme.id ??
      declaredScheme(facts, opening.reveal?.seed, facts.rounds[0])?.id,
    commitment: facts.commitments[0]?.hash,
    serverSeed: opening.reveal?.seed,
    clientSeed: table.clientSeeds.at(-1) ?? facts.clientSeeds.findLast((event) => event.by !== 'extension')?.seed,
    freshSeed: freshSeedOf(table),
    spoilers: playing && whyPublic(table) !== undefined,
    fits: verdict === 'mismatch' ? [] : table.lessons.fits,
  };
}

export function examine(series: Series): Examination {
  const table = replay(series);
  return {
    audit: summarise(table),
    statuses: table.statuses,
    nonces: table.nonces,
    report: (index) => reportRound(table, index),
  };
}

export function audit(series: Series): Audit {
  return examine(series).audit;
}
