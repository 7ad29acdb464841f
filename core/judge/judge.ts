import type { Group } from '../assemble/groups';
import { declaredScheme } from '../assemble/links';
import type { Audit, Examination, Line } from '../model/audit';
import type { RoundEvent } from '../model/events';
import { type Finding, finding, hasAlert, Level } from '../model/findings';
import type { Verdict } from '../model/verdict';
import { combinedHashes } from '../schemes/combined-hash';
import { accountFindings } from './account';
import { clientSeedFindings, freshSeedOf, ownSeedLine } from './client-seed';
import { judgeDeals } from './deals';
import { Guesses, MATCHED, MISMATCHED } from './guesses';
import { commitmentFindings, gradeCommitment, type Opening, whyPublic } from './opening';
import { judgeOutcomes, whereIs } from './outcomes';
import type { Method, Proposal } from './proposal';
import { countCards, nameRound, numberOf, reportRound } from './report';

/** Each round was seen as it was played, and not only in the site's account of it. */
function outcomesWitnessed(
  proposal: Proposal,
  statuses: Uint8Array,
  { reveal }: Opening,
  isPublic: boolean,
): Finding[] {
  const { rounds, sample } = proposal.record;
  // A result that another document saw before the reveal may reach us after it.
  const isLate = ({ recap, remembered, seq, time, shown, request }: RoundEvent): boolean =>
    recap === true ||
    remembered === true ||
    (!isPublic &&
      reveal !== undefined &&
      seq > reveal.seq &&
      time >= reveal.time &&
      !(shown && (request ?? seq) < reveal.seq));
  if (sample || !rounds.some(isLate)) return [];
  const seen = new Set(
    proposal.nonces.filter((_, index) => !isLate(proposal.round(index)) && statuses[index] === MATCHED),
  );
  const late = rounds.flatMap((round, index) => (isLate(round) && !seen.has(proposal.nonce(index)) ? [index] : []));
  return late[0] === undefined
    ? []
    : [finding('outcome-not-witnessed', { ...whereIs(proposal, late[0]), count: late.length })];
}

/** Whether a group's range or deck was fixed before play: asked for, announced, settled, or the scheme's usual one. */
function hasTermsBefore({ record }: Proposal, { first, announced }: Group, { scheme, known }: Method): boolean {
  const named = first.params?.outcomes ?? first.params?.deckSize;
  if (named === undefined || record.sample || first.termsAsked || announced !== undefined || first.scheme !== undefined)
    return true;
  return String(named) === scheme?.variants({})[0] || (known !== undefined && known.since <= first.began);
}

/** The grades of the scheme, the terms and the first nonce, and what the verdict leaves out. */
function methodFindings(proposal: Proposal, statuses: Uint8Array, opening: Opening): Finding[] {
  const findings = new Map<string, Finding>();
  const add = (when: unknown, ...[code, details]: Parameters<typeof finding>): unknown =>
    when && !findings.has(code) && findings.set(code, finding(code, details));
  for (const [group, method] of proposal.methods) {
    const { scheme, grade, detail, layout } = method;
    if (!scheme || grade === 'guessed') continue;
    const judged = group.indices.some((index) => statuses[index]);
    add(judged && (grade !== 'before' || detail === 'after' || scheme.unconfirmed), 'scheme-inferred', {
      scheme: scheme.id,
      reason: layout && grade === 'before' && !scheme.unconfirmed ? 'seat' : undefined,
    });
    add(judged && !hasTermsBefore(proposal, group, method), 'terms-not-witnessed');
    add(scheme.biased, 'scheme-biased', { scheme: scheme.id });
    add(scheme.id.startsWith('own/'), 'own-recipe', { scheme: scheme.id });
  }
  add(proposal.firstNonceGrade === 'guessed', 'scheme-unknown', { reason: 'no-nonce', alert: true });
  add((proposal.firstNonceGrade !== 'before' || opening.inferred) && statuses.includes(MATCHED), 'scheme-inferred', {
    reason: 'first-nonce',
  });
  add(
    proposal.record.statuses.some(({ reshuffled }) => reshuffled),
    'reshuffle-unchecked',
  );
  const { seed, clientSeeds } = proposal;
  const round = proposal.record.rounds.findIndex(
    ({ combinedHash }, index) =>
      combinedHash &&
      seed !== undefined &&
      !combinedHashes(seed, clientSeeds[index] ?? '', Math.max(0, proposal.nonce(index))).includes(combinedHash),
  );
  if (round >= 0) add(true, 'combined-hash-differs', { round, got: proposal.round(round).combinedHash });
  return [...findings.values()];
}

function roundFindings(proposal: Proposal, statuses: Uint8Array, { state, reveal }: Opening): Finding[] {
  const { record } = proposal;
  // A request that nobody answered has no result to look for.
  if (proposal.seed === undefined || (reveal?.derived && record.rounds[0]?.outcome === undefined)) return [];
  if (record.rounds.length === 0)
    return [
      finding('no-outcome'),
      ...(record.clientSeeds.length > 0 || record.sample ? [] : [finding('no-client-seed')]),
    ];
  const seedIsSure = state === 'opens' || state === 'uncommitted';
  let guesses: Guesses | undefined;
  const held = statuses.includes(0) ? statuses.slice() : statuses;
  const guessesOf = (): Guesses => {
    guesses ??= new Guesses(proposal, held);
    return guesses;
  };
  const outcomes = record.groups.flatMap((group) =>
    group.isDeal ? [] : judgeOutcomes(proposal, group, statuses, guessesOf, seedIsSure),
  );
  return [
    ...outcomes,
    ...record.groups.flatMap((group) => (group.isDeal ? judgeDeals(proposal, group, statuses, seedIsSure) : [])),
  ];
}

/** A pass needs an opened commitment and rounds that all hold. Then the worst finding says which pass it is, if any. */
function verdictOf(
  { state }: Opening,
  { matched, unchecked }: Audit['rounds'],
  findings: readonly Finding[],
  damaged: boolean,
): Verdict {
  const worst = findings[0]?.level;
  if (worst === 'mismatch') return 'mismatch';
  if (state === 'unrevealed' && !damaged && !hasAlert(findings)) return 'waiting';
  if (state !== 'opens' || matched === 0 || unchecked > 0 || worst === 'incomplete') return 'incomplete';
  return worst === 'reproduced' ? 'reproduced' : 'verified';
}

const SEED_LINES = {
  unrevealed: 'waiting',
  uncommitted: 'unknown',
  opens: 'yes',
  fails: 'no',
  unsure: 'unknown',
} as const;
const rank = ({ level, alert }: Finding): number => Level.options.indexOf(level) - (alert ? 0.5 : 0);

/** Gives a series its findings and verdict. `statuses` says which whole outcomes hold, and is brought up to date. */
export function judge(proposal: Proposal, opening: Opening, statuses: Uint8Array): Examination {
  const { record } = proposal;
  const { series } = record;
  const isPublic = whyPublic(record, opening) !== undefined;
  const ofRounds = roundFindings(proposal, statuses, opening);
  const all = [
    ...commitmentFindings(record, opening, proposal.seedHints),
    ...clientSeedFindings(proposal, statuses, isPublic),
    ...ofRounds,
    ...accountFindings(proposal, statuses, isPublic),
    ...outcomesWitnessed(proposal, statuses, opening, isPublic),
    ...methodFindings(proposal, statuses, opening),
  ];
  if (record.statuses.some(({ overflow }) => overflow)) all.push(finding('capture-limit'));
  if (record.statuses.some(({ pointed }) => pointed)) all.push(finding('field-pointed'));
  if (series.ruleDoubt) all.push(finding('scheme-unknown', { reason: series.ruleDoubt }));
  const faults = record.statuses.find(({ exportedFaults }) => exportedFaults)?.exportedFaults;
  if (faults) all.push(finding('export-not-passed', { faults }));
  // What was lost may be just what would have explained the rest.
  const findings = series.damaged
    ? [...all.filter(({ level }) => level !== 'mismatch'), finding('record-damaged', { count: series.damaged })]
    : all;
  findings.sort((a, b) => rank(a) - rank(b));
  for (const each of findings) nameRound(proposal, each);

  const rounds = { matched: 0, mismatched: 0, unchecked: 0 };
  for (const status of statuses)
    rounds[status === MATCHED ? 'matched' : status === MISMATCHED ? 'mismatched' : 'unchecked']++;
  const held: Line = rounds.matched > 0 && rounds.unchecked === 0 ? 'yes' : 'unknown';
  const playing = series.source === 'captured' && !record.statuses.some(({ ended, recap }) => ended || recap);
  const last = record.rounds.at(-1);
  // Cards are still being dealt although the seed is out.
  const dealsOn =
    last?.cards !== undefined && !last.recap && !last.shown && last.began >= (opening.reveal?.seq ?? Infinity);
  const audit: Audit = {
    verdict: verdictOf(opening, rounds, findings, series.damaged !== undefined),
    lines: {
      witnessed: gradeCommitment(record, opening) === 'before' ? 'yes' : 'no',
      ownSeed: isPublic ? undefined : ownSeedLine(proposal, findings),
      seed: SEED_LINES[opening.state],
      rounds: rounds.mismatched > 0 ? 'no' : opening.reveal ? held : 'waiting',
    },
    rounds,
    findings,
    ...countCards(proposal, statuses, findings),
    scheme:
      [...proposal.methods.values()].find(({ scheme, grade }) => scheme && grade !== 'guessed')?.scheme?.id ??
      declaredScheme(record, record.rounds[0])?.schemes[0],
    commitment: record.commitments[0]?.hash,
    serverSeed: opening.reveal?.seed,
    clientSeed: proposal.clientSeeds.at(-1) ?? record.clientSeeds.findLast(({ by }) => by !== 'extension')?.seed,
    freshSeed: freshSeedOf(proposal, statuses),
    isDealt: (playing && record.isOneGame && statuses.length > 0) || undefined,
    spoilers: playing && (isPublic || dealsOn),
    learned: proposal.learned,
  };
  return {
    audit,
    statuses,
    nonces: proposal.nonces,
    numberOf: (index) => numberOf(proposal, index),
    report: (index) => reportRound(proposal, statuses, index),
  };
}
