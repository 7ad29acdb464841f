import { dailyOf, declaredScheme, type Grade, precedesPlay } from '../assemble/links';
import type { SeriesRecord } from '../assemble/record';
import type { Stamp } from '../model/events';
import { type Finding, finding, type Hint, type Reason } from '../model/findings';
import { toHash } from '../model/values';
import { PUBLISHED_CHAINS } from '../schemes/chains';
import { openingRule, ruleNamed, ruleOf, SHA256_TEXT, spellsText } from '../schemes/commitments';
import { MAX_LINKS } from '../schemes/parts/walk';
import { allSchemes, findScheme } from '../schemes/registry';
import type { CommitmentRule } from '../schemes/scheme';

/** Whether the seed is the one committed to. `unsure`: it fails, under a rule that is only our guess. */
export interface Opening {
  state: 'unrevealed' | 'uncommitted' | 'opens' | 'fails' | 'unsure';
  /** `guessed`: it gives the rounds, but those may have been played under another device's pair. */
  reveal?: Stamp & { seed: string; salt?: string; shownHash?: string; derived?: true; guessed?: boolean };
  rule?: CommitmentRule;
  links?: number;
  /** The chain's length was found by trying both ways of counting. */
  inferred?: boolean;
  /** The same hash could have been opened by another seed, in another form, and this form was not fixed before play. */
  chosen?: boolean;
}

type Reveal = NonNullable<Opening['reveal']>;

const NEARBY_LINKS = [-4, -3, -2, -1, 1, 2, 3, 4];

const isRare = ({ form }: CommitmentRule): boolean => (form?.salted ?? form?.twice) !== undefined;

/** The rule under which the seed opens the hash: alone, with the salt beside it, or with its round's nonce. */
function ruleOpening(record: SeriesRecord, reveal: Reveal, hash: string): CommitmentRule | undefined {
  const [round] = record.rounds;
  const nonce = round?.params?.nonce ?? round?.nonce;
  return (
    openingRule(reveal.seed, hash, reveal.salt ?? record.commitments[0]?.salt) ??
    (nonce === undefined ? undefined : openingRule(reveal.seed, hash, String(nonce)))
  );
}

/**
 * Whether the site has opened a hash in a way that gave it a second seed to choose. SHA-256 of `ab:cd` commits to that text,
 * to `ab` and `cd` with the other as its salt, and to the hex `61623a6364`.
 */
function isSecondOpening(seed: string, rule: CommitmentRule, usual: CommitmentRule | undefined): boolean {
  if (rule.chained) return false;
  // Each letter of hex could be written in either case.
  if (rule.encoding === 'hex' && /[a-f]/.test(seed) && /[A-F]/.test(seed)) return true;
  if (!usual || usual.chained || usual.algorithm !== rule.algorithm || usual.name === rule.name) return false;
  return isRare(rule) || isRare(usual) || (usual.form?.seed === 'text' && spellsText(rule, seed));
}

/** `stray`: a seed that was not given as the series' own, and yet gives its rounds. */
export function openCommitment(record: SeriesRecord, stray?: Opening['reveal']): Opening {
  const { series, commitments, rounds, sample } = record;
  const reveals = stray ? [stray] : record.reveals;
  const [last, [commitment], [round]] = [reveals.at(-1), commitments, rounds];
  if (!last) return { state: 'unrevealed' };
  if (!commitment) return { state: dailyOf(record) ? 'opens' : 'uncommitted', reveal: last };

  const declared = declaredScheme(record, round);
  const scheme = declared && findScheme(declared.schemes[0] ?? '', series.recipes);
  const stated = commitment.links ?? round?.params?.links;
  // CardEntropy does not say whether its first request is one hash from the tip, or two.
  const counts =
    stated !== undefined
      ? [Number(stated)]
      : round?.nonce === undefined
        ? []
        : scheme?.firstNonce === 1 || round.nonce === 0
          ? [Math.max(1, round.nonce)]
          : [round.nonce + 1, round.nonce];
  const salt = last.salt ?? commitment.salt;
  const own = scheme?.commitment.form?.salted ? ruleOf(scheme.commitment.form, salt) : scheme?.commitment;
  const learned = series.known?.find((known) => known.topic === 'commitment');
  const settled = learned && ruleNamed(learned.hashing, salt);
  for (const reveal of reveals) {
    const tries = own?.chained && counts.length > 0 ? counts : [1];
    const links = own && tries.find((each) => own.commit(reveal.seed, each) === commitment.hash);
    const isOwn = links && !(own.form?.salted && own.form.seedLength === undefined);
    const rule = isOwn
      ? own
      : own?.chained && declared?.fixed
        ? undefined
        : ruleOpening(record, reveal, commitment.hash);
    if (!rule) continue;
    const isDeclared = declared?.fixed && rule.name === own?.name;
    if (!sample && isSecondOpening(reveal.seed, rule, isDeclared ? own : settled)) return { state: 'unsure', reveal };
    const wasFixed = isDeclared || (learned?.hashing === rule.name && learned.since <= (record.opener?.began ?? 0));
    const inferred = links !== undefined && links !== tries[0];
    return { state: 'opens', reveal, rule, links: links ?? 1, inferred, chosen: isRare(rule) && !wasFixed };
  }

  const shown = [last.shownHash, ...commitments.slice(1).map(({ hash }) => hash)];
  // A crash round that names no scheme is millions of hashes from its commitment, so one hash contradicts nothing.
  const isChainEnd = Number(stated) > 1 || Object.values(PUBLISHED_CHAINS).some(({ end }) => end === commitment.hash);
  const published =
    (declared?.fixed ? own : undefined) ??
    allSchemes().find(({ id, commitment }) => id.startsWith(`${series.operator}/`) && !commitment.chained)?.commitment;
  const rule =
    (record.statuses.some(({ lookalike }) => lookalike) ? undefined : published) ??
    settled ??
    shown.map((hash) => hash && ruleOpening(record, last, hash)).find((each) => typeof each === 'object') ??
    // Whoever types in a hash and a seed is asking whether the one is the SHA-256 of the other.
    (sample && !declared && !isChainEnd && commitment.hash.length === 64 ? SHA256_TEXT : undefined);
  // A dealer may have renewed its chain with no sign in the page's traffic, but a neighbouring link is of the old one.
  const isOfChain = (links: number): boolean =>
    commitment.hash === toHash(last.seed) ||
    NEARBY_LINKS.some((step) => rule?.commit(last.seed, links + step) === commitment.hash);
  const sure = rule?.chained
    ? (sample || counts.some(isOfChain)) && counts.some((links) => links >= 1 && links <= MAX_LINKS)
    : (salt !== undefined) === (rule?.form?.salted !== undefined);
  return { state: rule && sure && !stray?.guessed ? 'fails' : 'unsure', reveal: last, rule, links: counts[0] };
}

/** Why the seed was rightly known before play, if it was. */
export function whyPublic(record: SeriesRecord, { reveal }: Opening): Reason | undefined {
  const { commitments, statuses, clientSeeds, opener } = record;
  if (!reveal) return undefined;
  if (dailyOf(record)) return 'daily';
  if (record.sample || commitments[0]?.links !== undefined || (opener && reveal.seq > opener.began)) return undefined;
  if (statuses.some(({ challenge }) => challenge)) return 'challenge';
  const over = statuses.some(({ ended, recap, seq }) => (ended || recap) && seq <= reveal.seq);
  // A seed that comes only once the player has acted on the commitment is the reveal of a game that was not seen.
  const acted = clientSeeds.some(
    ({ by, seq }) => by === 'player' && seq > (commitments[0]?.seq ?? reveal.seq) && seq < reveal.seq,
  );
  return over || acted ? undefined : 'single-player';
}

/** The commitment's grade. A daily's seed is its own commitment, and nobody picks it, so it may come with the cards. */
export function gradeCommitment(record: SeriesRecord, { state, reveal, chosen }: Opening): Grade {
  const promise = record.commitments[0] ?? (state === 'opens' ? reveal : undefined);
  if (!promise) return 'missing';
  const inTime = dailyOf(record)
    ? promise.seq <= (record.rounds[0]?.seq ?? promise.seq)
    : precedesPlay(record, promise);
  const isAccount = record.statuses.some(({ recap, seq }) => recap && seq === promise.seq);
  return record.series.source === 'captured' && inTime && !isAccount && !(chosen && record.opener) ? 'before' : 'after';
}

/** A game kept its hash until it ended, and a rotation gave the hash that had been promised. */
function commitmentKept({ commitments, statuses, rounds }: SeriesRecord, opening: Opening): Finding[] {
  if (statuses.some(({ promiseKept }) => promiseKept)) return [];
  const changed = (sure: boolean, details: Partial<Finding>): Finding[] => [
    finding('commitment-changed', { ...details, ...(!sure && { level: 'incomplete', alert: true }) }),
  ];
  const broken = statuses.find(({ brokenPromise }) => brokenPromise)?.brokenPromise;
  if (broken) return changed(!broken.unsure, { reason: 'promised-next', expected: broken.promised, got: broken.given });
  const [first, second] = commitments;
  if (second && second.hash !== first?.hash && opening.state !== 'opens')
    return changed(opening.reveal !== undefined, { expected: first?.hash, got: second.hash });
  const replaced = statuses.find((status) => status.replaced)?.replaced;
  // Each hand of a match may have a hash of its own, so nothing is said until this one is opened and that one is not.
  if (!replaced || !opening.reveal) return [];
  const goesOn =
    !replaced.played || rounds.length === 0 || (rounds[0]?.nonce ?? 0) > (replaced.nonce ?? Number.POSITIVE_INFINITY);
  return changed(goesOn, { expected: replaced.hash, got: first?.hash });
}

/** All that there is to say of the commitment and the seed. `hints`: the slips that would explain a failure. */
export function commitmentFindings(record: SeriesRecord, opening: Opening, hints: Hint[] | undefined): Finding[] {
  const { series, commitments, statuses, sample } = record;
  const { state, reveal, rule, links } = opening;
  const findings = commitmentKept(record, opening);
  const add = (when: unknown, ...args: Parameters<typeof finding>): unknown => when && findings.push(finding(...args));
  const [grade, reason, captured] = [
    gradeCommitment(record, opening),
    whyPublic(record, opening),
    series.source === 'captured',
  ];
  const slipped = sample && hints?.some(({ chance, corrected }) => chance === 0 && corrected);
  if (state === 'fails' && reveal && !slipped)
    add(true, 'seed-mismatch', {
      got: rule?.commit(reveal.seed, links),
      expected: commitments[0]?.hash,
      scheme: rule?.name,
      hints,
    });
  add(state === 'fails' && slipped, 'scheme-unknown', { reason: 'slip', hints });
  if (state === 'unsure')
    add(true, sample ? 'scheme-unknown' : 'seed-unexplained', {
      reason: reveal?.guessed ? undefined : rule?.chained && !sample ? 'chain' : 'commitment-rule',
      alert: !sample || undefined,
    });
  add(!reveal && statuses.some(({ otherSeed }) => otherSeed), 'seed-unexplained', { alert: true });
  add(grade === 'missing', 'no-commitment');
  const isOnlyForm = opening.chosen && gradeCommitment(record, { ...opening, chosen: false }) === 'before';
  const why = captured ? (isOnlyForm ? 'commitment-rule' : undefined) : 'imported';
  add(grade === 'after' || !captured, 'commitment-not-witnessed', why ? { reason: why } : {});
  add(statuses.some(({ ambiguous }) => ambiguous) || dailyOf(record)?.named === false, 'commitment-ambiguous');
  const reused = commitments[0]?.spent && reason !== 'daily' && !statuses.some(({ challenge }) => challenge);
  add(reused, 'seed-reused');
  add(reason && !reused, 'seed-not-secret', { reason });
  add(!reveal && statuses.some(({ ended }) => ended), 'never-revealed');
  return findings;
}
