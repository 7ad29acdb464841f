import { type Group, hasSameSettings } from '../assemble/groups';
import { sameOutcome } from '../assemble/rounds';
import { isNearlyStandard } from '../model/cards';
import type { RoundEvent } from '../model/events';
import { type Finding, finding, type Reason } from '../model/findings';
import { SETTLING_BITS, type Telling } from '../model/knowledge';
import { knownSite } from '../model/known-sites';
import { settingsBeyond } from '../model/settings-asked';
import type { Scheme } from '../schemes/scheme';
import { type Guesses, MATCHED, MISMATCHED, UNCHECKED } from './guesses';
import { settingsOfRule } from './held-settings';
import { picksJudge } from './picks';
import type { Method, Proposal } from './proposal';

export const MAX_FINDINGS = 100;
/** Two spins: enough to show that a field holds the result and not the winnings. */
const FIELD_BITS = 10;
/** A shorter list is a few draws, and no whole shuffle. */
const SMALLEST_SHUFFLE = 16;
const REDRAWN_ROUNDS = 1000;

export const whereIs = (proposal: Proposal, round: number): Partial<Finding> => ({
  round,
  nonce: proposal.nonce(round) < 0 ? undefined : proposal.nonce(round),
});

/** Recomputes every whole outcome. A round is `MATCHED` when each of its tellings holds. */
export function recomputeOutcomes(proposal: Proposal): Uint8Array {
  const { record, clientSeeds, nonces } = proposal;
  const statuses = new Uint8Array(record.rounds.length);
  for (const [{ indices, isDeal, first }, { scheme, variant }] of proposal.methods) {
    if (!scheme || isDeal || first.outcome === undefined || proposal.seed === undefined) continue;
    const dealer = proposal.dealers.of(scheme);
    const hasTellings = record.tellings.size > 0;
    for (const index of indices) {
      const [clientSeed, nonce] = [clientSeeds[index], nonces[index] as number];
      if ((clientSeed === undefined && scheme.usesClientSeed) || (nonce < 0 && scheme.usesNonce)) continue;
      const telling = hasTellings ? decisiveTelling(proposal, index) : (record.rounds[index] as RoundEvent);
      if (dealer.holds(clientSeed ?? '', Math.max(0, nonce), telling, variant)) statuses[index] = MATCHED;
    }
  }
  return statuses;
}

/** The first telling of a round that does not hold, else its last. */
export function decisiveTelling(proposal: Proposal, index: number): RoundEvent {
  const round = proposal.round(index);
  const others = proposal.record.tellings.get(index);
  return (
    (others && [round, ...others].find((telling) => !proposal.holds(index, proposal.nonce(index), telling))) || round
  );
}

/** The ways of telling a result that have agreed with the seeds, in this group or in the site's earlier games. */
export function confirmedTellings(
  proposal: Proposal,
  { indices }: Group,
  method: Method,
  statuses: Uint8Array,
): Telling[] {
  const { onScreen } = proposal.record;
  const tells: Record<Telling, (round: RoundEvent, index: number) => boolean> = {
    'vague-field': ({ vague }) => vague === true,
    'second-field': ({ also }) => also === 'same',
    screen: (round, index) =>
      round.shown === true || sameOutcome(onScreen.get(index) ?? { ...round, outcome: [] }, round),
  };
  return (Object.keys(tells) as Telling[]).filter((telling) => {
    if (method.known?.topic === 'rule' && method.known.tellings.includes(telling)) return true;
    const agreeing = indices
      .slice(0, 200)
      .filter((index) => statuses[index] === MATCHED && tells[telling](proposal.round(index), index));
    return agreeing.slice(0, 16).reduce((bits, index) => bits + proposal.bits(index), 0) >= FIELD_BITS;
  });
}

/** Whether a group's range or deck is another than the one that was announced, or that its game has had so far. */
export function changesTerms({ record, methods }: Proposal, group: Group): boolean {
  const { first, subject, announced } = group;
  if (methods.get(group)?.declared?.changed) return true;
  if (record.sample || first.termsAsked || first.scheme !== undefined || first.outcome === undefined || first.recap)
    return false;
  if (announced !== undefined) return first.params?.outcomes !== announced;
  const earlier = record.groups.find(
    (other) =>
      !other.isDeal &&
      other.first.outcome !== undefined &&
      other.subject.form === subject.form &&
      hasSameSettings(other.subject, subject) &&
      other.subject.label === subject.label,
  );
  return (
    earlier !== undefined &&
    earlier.subject.shape !== subject.shape &&
    !isNearlyStandard(Number(subject.shape.slice(5)))
  );
}

/**
 * Whether only the shape of its bets ties a site to the operator whose scheme this is. A commitment that came in that
 * operator's shape and opens by its rule ties it too, and so does a rule of the operator's that is settled here.
 */
function isLookalike({ record, seed }: Proposal, { id, commitment: rule }: Scheme): boolean {
  const { series, sample, commitments, statuses } = record;
  const isOperators = (scheme: string): boolean => scheme.startsWith(`${series.operator}/`);
  if (sample || knownSite(series) || rule.chained || !isOperators(id)) return false;
  if (series.known?.some((known) => known.topic === 'rule' && known.rules.some(({ scheme }) => isOperators(scheme))))
    return false;
  return statuses.some(({ lookalike }) => lookalike) || rule.commit(seed ?? '') !== commitments[0]?.hash;
}

/** Whether a round fails under its believed scheme, which rounds of another length have confirmed in this series. */
function failsConfirmedScheme(proposal: Proposal, index: number, believed: string | undefined): boolean {
  const confirmed = [...proposal.methods.values()].find(
    ({ scheme, grade, detail }) => scheme?.id === believed && grade !== 'guessed' && detail !== 'guessed',
  );
  const [clientSeed, nonce] = [proposal.clientSeeds[index], proposal.round(index).nonce ?? proposal.nonce(index)];
  if (!confirmed?.scheme || clientSeed === undefined || nonce < 0) return false;
  return proposal.dealers.of(confirmed.scheme).compare(clientSeed, nonce, proposal.round(index), confirmed.variant)
    .contradicts;
}

/** Sister rules show themselves by near misses, so a few of those outweigh any agreement. */
export const isTooOften = (nearMisses: number, rounds: number): boolean => nearMisses * 8 >= rounds;

const digitsOf = (outcome: unknown): number => Number(String(outcome).replace('.', ''));

type Doubt = Reason | 'no-outcome' | 'no-client-seed' | 'terms-changed';

/** Says of each round of a group that has not simply held whether it is a contradiction, and what is guessed in it. */
export function judgeOutcomes(
  proposal: Proposal,
  group: Group,
  statuses: Uint8Array,
  guesses: () => Guesses,
  seedIsSure: boolean,
): Finding[] {
  const { record } = proposal;
  const method = proposal.methods.get(group) ?? { rivals: [], grade: 'missing', detail: 'missing' };
  const { scheme, grade, detail, declared, hints } = method;
  const [findings, doubts] = [[] as Finding[], new Map<string, Finding>()];
  const otherTerms = changesTerms(proposal, group);
  const isSettled = grade !== 'guessed' && detail !== 'guessed';
  let confirmed: Telling[] | undefined;
  const isConfirmed = (telling: Telling): boolean => {
    confirmed ??= confirmedTellings(proposal, group, method, statuses);
    return confirmed.includes(telling);
  };
  const allHold = !isSettled && group.indices.every((index) => statuses[index] === MATCHED);

  /** `alert`: the round contradicts the seeds, and only the guess stands between that and a mismatch. */
  function doubt(index: number, why: Doubt, alert = false, count?: number): number {
    const held = doubts.get(`${why} ${alert}`);
    const code = why === 'no-outcome' || why === 'no-client-seed' || why === 'terms-changed' ? why : 'scheme-unknown';
    const reason =
      code === 'scheme-unknown'
        ? (why as Reason)
        : why === 'no-client-seed' && proposal.clientSeeds[index] !== undefined
          ? 'unconfirmed'
          : undefined;
    if (held) held.count = count ?? (held.count ?? 0) + 1;
    else
      doubts.set(
        `${why} ${alert}`,
        finding(code, {
          ...whereIs(proposal, index),
          reason,
          count: count ?? 1,
          alert: (alert && !record.sample) || undefined,
          scheme: declared || why === 'too-few-bits' ? scheme?.id : undefined,
          hints: alert ? hints : undefined,
        }),
      );
    return UNCHECKED;
  }

  function accuse(index: number, details: Partial<Finding>): number {
    if (findings.length < MAX_FINDINGS)
      findings.push(
        finding('outcome-mismatch', {
          ...whereIs(proposal, index),
          scheme: scheme?.id,
          ...details,
          hints: findings.length === 0 ? hints : undefined,
        }),
      );
    return MISMATCHED;
  }

  let redrawsFail: boolean | undefined;
  /** One redraw can hold by luck, so the first rounds' word for it is held against all under this scheme, of any length. */
  function mostRedrawsFail(): boolean {
    if (redrawsFail !== undefined) return redrawsFail;
    const redrawn = [...proposal.methods]
      .flatMap(([{ indices, isDeal }, other]) =>
        !isDeal && other.scheme === scheme ? indices.slice(0, REDRAWN_ROUNDS) : [],
      )
      .filter((index) => proposal.compare(index)?.skipped);
    const failed = redrawn.filter((index) => !proposal.holds(index, Math.max(0, proposal.nonce(index)))).length;
    redrawsFail = failed > 1 && failed * 2 > redrawn.length;
    return redrawsFail;
  }

  let heldUnder: string[] | undefined;
  /** A learned rule is settled only for the settings under which it has held. */
  function hasNewSetting(index: number): boolean {
    const { settings } = proposal.round(index);
    if (!settings || declared) return false;
    heldUnder ??= settingsOfRule(proposal, group, method, statuses);
    return settingsBeyond(heldUnder, settings).length > 0;
  }

  const judgePicks = picksJudge(() => group.indices.map((index) => proposal.round(index)));

  function judgeHeld(index: number, round: RoundEvent): number {
    if (method.hasOddLength) return doubt(index, 'terms-changed', true);
    if (method.isChosen) return doubt(index, 'rule-apart', true);
    if (!isSettled) return doubt(index, allHold ? 'too-few-bits' : 'no-fit');
    if (round.open) return doubt(index, 'no-outcome');
    if (round.also === 'unsure') return doubt(index, 'second-field', true);
    const picked = round.picks && judgePicks(round);
    if (picked === 'contradicts' && !round.doubt) return accuse(index, { reason: 'picks', expected: round.outcome });
    if (picked) return doubt(index, 'picks', picked !== 'unshown');
    const shown = record.onScreen.get(index);
    const telling =
      round.also === 'differs' || round.also === 'parted'
        ? 'second-field'
        : shown && !sameOutcome(shown, round)
          ? 'screen'
          : undefined;
    if (!telling) return round.otherDraw ? doubt(index, 'second-draw') : MATCHED;
    const details = {
      reason: telling,
      got: telling === 'screen' ? shown?.outcome : undefined,
      expected: round.outcome,
    } as const;
    const isSure = round.also === 'parted' || isConfirmed(telling);
    return isSure && !round.doubt ? accuse(index, details) : doubt(index, telling, telling === 'screen');
  }

  function judgeFailed(index: number): number {
    const [round, nonce, clientSeed] = [
      decisiveTelling(proposal, index),
      proposal.nonce(index),
      proposal.clientSeeds[index],
    ];
    if (round.outcome === undefined) return doubt(index, scheme || !record.series.operator ? 'no-outcome' : 'no-fit');
    if (clientSeed === undefined && scheme?.usesClientSeed !== false) return doubt(index, 'no-client-seed');
    if (scheme?.usesNonce && nonce < 0) return doubt(index, 'no-nonce');
    if (grade === 'guessed' && round.doubt === 'scheme' && failsConfirmedScheme(proposal, index, round.scheme)) {
      const details = { reason: 'reading-unconfirmed', scheme: round.scheme, alert: true } as const;
      if (findings.length < MAX_FINDINGS)
        findings.push(finding('scheme-unknown', { ...whereIs(proposal, index), ...details }));
      return UNCHECKED;
    }
    const comparison = proposal.compare(index, nonce, round);
    if (!scheme || !comparison)
      return doubt(index, method.known ? 'maybe-other-game' : 'no-fit', method.known !== undefined);
    const { expected, differences, contradicts, bits, cardsSettled } = comparison;
    if (grade === 'guessed') {
      const why = method.known ? 'maybe-other-game' : method.isPartlyRight ? 'partly-right' : 'no-fit';
      return doubt(index, why, why !== 'no-fit' || bits >= SETTLING_BITS);
    }
    if (expected === undefined) return doubt(index, 'bad-input');
    if (method.slipped && !method.otherVersion) return doubt(index, 'slip', true);
    const items = Array.isArray(round.outcome) && !contradicts && !round.open ? round.outcome.length : 0;
    // A list that only stops early: three floors of a tower, or the five cards before the draw.
    if (items > 0 && differences.every((path) => Number(path) >= items)) return doubt(index, 'other-form');
    // An unpublished shuffle whose loop ends one step sooner differs in just its last two cards.
    if (items >= SMALLEST_SHUFFLE && !method.known && String(differences) === `${items - 2},${items - 1}`)
      return doubt(index, 'near-miss', true);
    // DuckDice writes a roll as 9545, and others write that same roll as 95.45.
    if (
      record.sample &&
      scheme.view === 'number' &&
      expected !== '00' &&
      digitsOf(round.outcome) === digitsOf(expected)
    )
      return doubt(index, 'other-form');
    if (scheme.view === 'plinko' && typeof round.outcome !== typeof expected) return doubt(index, 'other-form');
    if (
      scheme.view === 'multiplier' &&
      String(round.outcome).startsWith(String(expected)) &&
      String(expected).includes('.')
    )
      return doubt(index, 'other-form');
    // A crash round that gives no salt, or that is from before its chain's present rule.
    if (scheme.view === 'multiplier' && !contradicts) return doubt(index, 'no-fit');
    if (method.otherVersion && bits < SETTLING_BITS) return MISMATCHED;
    if (!contradicts && (detail === 'guessed' || scheme.unconfirmed || round.open)) {
      // The round's last step holds, so an earlier one showed other cards than the site itself says that it dealt.
      if (round !== proposal.round(index) && differences.some(Boolean)) return doubt(index, 'second-field', true);
      return scheme.unconfirmed && cardsSettled > 0
        ? doubt(index, 'partly-published', false, cardsSettled)
        : doubt(index, 'no-fit', bits >= SETTLING_BITS);
    }
    const isLearned = !(declared?.fixed && contradicts);
    if (isLearned && comparison.nearMiss) return doubt(index, 'near-miss', true);
    const rivals = method.rivals.map(({ scheme: id, variant }) =>
      proposal.dealers
        .of(proposal.dealers.find(id) ?? scheme)
        .compare(clientSeed ?? '', Math.max(0, nonce), round, variant),
    );
    if (rivals.some((rival) => rival.expected !== undefined && rival.differences.length === 0))
      return doubt(index, 'too-few-bits');
    // A draw from the top of its range: no round has shown yet whether the site draws again there, or how.
    const redraws = method.redraws || (method.known?.topic === 'rule' && method.known.redraws);
    const isOpenDraw = comparison.skipped ? !redraws || mostRedrawsFail() : rivals.some(({ skipped }) => skipped);
    if (isLearned && isOpenDraw && (bits < SETTLING_BITS || mostRedrawsFail())) return doubt(index, 'near-miss', true);
    const twinHolds = Object.values(round.twins ?? {}).some((outcome) =>
      proposal.holds(index, nonce, { ...round, outcome }),
    );
    if (round.doubt === 'reading' || twinHolds) return doubt(index, 'reading-unconfirmed', true);
    // So much agreement shows that the seeds, the nonce and the scheme are the right ones, whatever else is in doubt.
    if (bits < SETTLING_BITS) {
      if (hasNewSetting(index)) return doubt(index, 'maybe-other-game', true);
      const unsureField =
        (round.vague && !record.sample && !isConfirmed('vague-field')) ||
        (round.shown && Array.isArray(round.outcome) && !round.labelled && !isConfirmed('screen'));
      if (!guesses().someHold && isLookalike(proposal, scheme)) return doubt(index, 'lookalike', true);
      const guess = unsureField ? 'reading-unconfirmed' : guesses().of(index);
      if (guess) return doubt(index, guess, true);
    }
    return accuse(index, { positions: differences, got: round.outcome, expected });
  }

  const needsJudging = !isSettled || otherTerms || method.hasOddLength || method.isChosen || record.onScreen.size > 0;
  const judged = new Map<number, number>();
  for (const index of group.indices) {
    const round = record.rounds[index] as RoundEvent;
    const held = statuses[index] === MATCHED;
    if (held && !needsJudging && !(round.open || round.also || round.otherDraw || round.picks || round.otherTerms))
      continue;
    // That the seed is not the committed one has been said already, and its rounds accuse nobody.
    if (!held && !seedIsSure) continue;
    judged.set(
      index,
      otherTerms || round.otherTerms
        ? doubt(index, 'terms-changed', true)
        : held
          ? judgeHeld(index, round)
          : judgeFailed(index),
    );
  }
  // A rule that so often misses as a sister would is not the site's, unless earlier games have settled it.
  const nearMisses = doubts.get('near-miss true')?.count ?? 0;
  if (grade !== 'before' && isTooOften(nearMisses, group.indices.length) && nearMisses > findings.length) {
    for (const [index, status] of judged) if (status === MISMATCHED) judged.set(index, doubt(index, 'near-miss', true));
    findings.length = 0;
  }
  for (const [index, status] of judged) statuses[index] = status;
  const changed = method.otherVersion ? group.indices.find((index) => statuses[index] === MISMATCHED) : undefined;
  if (changed !== undefined)
    findings.unshift(
      finding('version-changed', { ...whereIs(proposal, changed), expected: scheme?.id, got: method.otherVersion }),
    );
  return [...findings, ...doubts.values()];
}
