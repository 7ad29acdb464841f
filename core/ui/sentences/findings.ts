import type { Finding, FindingCode, Level } from '../../model/findings';
import { isConfirmed, isFound } from '../../model/recipe';
import { ALERT_MEANING, doubtOf } from './alerts';
import { describeHashing } from './hashing';
import { describeDifferences, describeOutcome } from './outcomes';
import { schemeName } from './scheme-names';
import { describeUnknownScheme } from './scheme-unknown';
import { describeStrays } from './strays';
import { capitalise, counted, number, quote, sentences, some } from './words';

const LEVEL_NAMES: Readonly<Record<Level, string>> = {
  mismatch: 'Mismatch',
  incomplete: 'Not checked',
  reproduced: 'Not proven',
  caution: 'Caution',
  note: 'Note',
};

export const findingLabel = ({ level, alert }: Finding): string => (alert ? 'Alert' : LEVEL_NAMES[level]);

/** "hand 3", by the site's own count. */
export const roundTitle = ({ round = 0, number: own = round + 1, isHand }: Finding): string =>
  `${isHand ? 'hand' : 'round'} ${number(own)}`;

function roundName(finding: Finding): string {
  const { round, nonce } = finding;
  if (round === undefined) return nonce === undefined ? 'a round' : `the round with nonce ${nonce}`;
  return `${roundTitle(finding)}${nonce === undefined ? '' : ` (nonce ${nonce})`}`;
}

function nonces({ nonce, count = 1 }: Finding): string {
  if (nonce === undefined) return '';
  return count > 1 ? ` (nonces ${nonce} to ${nonce + count - 1})` : ` (nonce ${nonce})`;
}

function wouldHaveBeen({ missed = [] }: Finding): string | false {
  const results = missed.map(({ nonce, outcome }) => `nonce ${nonce}: ${describeOutcome(outcome, 6)}`);
  return results.length > 0 && `The seeds give ${some(results, 5, '; ')}.`;
}

/** The finding's two values, each after its label, where it has them. */
function values({ expected, got }: Finding, expectedLabel: string, gotLabel: string, show = describeOutcome): string {
  return sentences(
    expected !== undefined && `${expectedLabel} ${show(expected)}.`,
    got !== undefined && `${gotLabel} ${show(got)}.`,
  );
}

const quoted: typeof describeOutcome = (seed) => quote(String(seed));

function differences({ got, expected, positions = [] }: Finding): string | false {
  return got !== undefined && expected !== undefined && `${capitalise(describeDifferences(got, expected, positions))}.`;
}

/** What was seen, its details, and the honest cause that is left unless it is a mismatch. */
function doubted(finding: Finding, ...details: (string | false)[]): string {
  const doubt = doubtOf(finding);
  return sentences(doubt?.seen, ...details, finding.level !== 'mismatch' && doubt?.cause);
}

const inRound = (f: Finding): string | false =>
  (f.round !== undefined || f.nonce !== undefined) && `This was in ${roundName(f)}.`;

function describeMismatch(f: Finding): string {
  const round = roundName(f);
  if (f.reason === 'picks')
    return `The site ended ${round} on a mine, but by the seeds the tile that you opened had none.`;
  const told = f.reason === 'screen' ? 'What the screen showed for' : 'A second field of the answer to';
  const subject = f.reason === 'screen' || f.reason === 'second-field' ? `${told} ${round}` : capitalise(round);
  return sentences(
    f.reason === 'later-card'
      ? `The opening deal of ${round} is right, but what was drawn later does not follow from the seeds.`
      : `${subject} does not follow from the seeds.`,
    describeStrays(f) || differences(f),
  );
}

const inBrackets = (scheme: string | undefined): string => (scheme ? ` (${schemeName(scheme)})` : '');

function describeInferred({ reason, scheme }: Finding): string {
  if (reason === 'first-nonce')
    return 'The first nonce was not fixed before play, so the site could have chosen among a few.';
  if (reason === 'seat')
    return 'Your seat was not fixed before the deal, so the site could have chosen among the hands.';
  if (reason === 'daily')
    return 'The game named in this daily’s seed was not known before play, so the site could have chosen among several.';
  if (scheme !== undefined && isFound({ id: scheme }))
    return 'The rule was worked out from the results, and was not known before this game was played. Games that begin after a rule is settled can be Verified.';
  if (scheme !== undefined && isConfirmed({ id: scheme }))
    return 'The rule was given only after this game began. Later games can be Verified.';
  return `How this game is dealt${inBrackets(scheme)}, or a detail of it, was worked out from the game itself. It was not known before play, so the site could have chosen among several ways.`;
}

function describeOwnRecipe({ scheme }: Finding): string {
  if (scheme !== undefined && isConfirmed({ id: scheme }))
    return 'This was checked under a rule that the user confirmed after the game, so it rests on the user’s own word.';
  return `This was checked with a user’s own recipe${scheme ? ` (${describeOutcome(scheme)})` : ''}, not with a built-in scheme.`;
}

const FROM_THE_SITE = 'Look in the site’s fairness dialog or its export';

const SENTENCES: Readonly<Record<FindingCode, (finding: Finding) => string>> = {
  'seed-mismatch': (f) =>
    sentences(
      `The revealed seed does not open the commitment${f.scheme ? `, which is taken to be the ${describeHashing(f.scheme)}` : ''}.`,
      values(f, 'The commitment was', 'The seed hashes to'),
    ),
  'outcome-mismatch': describeMismatch,
  'commitment-changed': (f) => doubted(f, values(f, 'It was', 'It became')),
  'client-seed-changed': (f) => {
    if (f.reason === 'daily')
      return sentences('This daily was dealt with the wrong client seed.', values(f, 'Dailies use', 'It used', quoted));
    if (f.level !== 'mismatch') return doubted(f, values(f, 'It was set to', 'The site used', quoted));
    return sentences(
      'The site confirmed your client seed, then used another.',
      values(f, 'It confirmed', 'It used', quoted),
    );
  },
  'nonce-reused': (f) => {
    const nonce = f.nonce === undefined ? 'one nonce' : `nonce ${f.nonce}`;
    if (f.reason === 'same-answer')
      return `Two bets got the very same answer on ${nonce}. A retried request would explain it.`;
    if (f.alert) return sentences(`More than one round was played on ${nonce}.`, doubtOf(f)?.cause);
    return f.level === 'mismatch'
      ? `Two different rounds were played on ${nonce}.`
      : `More than one round is listed on ${nonce}.`;
  },
  'version-changed': (f) =>
    f.reason === 'daily'
      ? sentences(
          'This daily was not dealt in the shuffle version that its date requires.',
          values(f, 'Required:', 'Used:'),
        )
      : sentences('The shuffle version announced before play is not the one used.', values(f, 'Announced:', 'Used:')),
  'nonce-gap': (f) =>
    sentences(
      `${counted(f.count ?? 1, 'round was', 'rounds were')} not seen here${nonces(f)}.`,
      f.level === 'note' ? 'A file may hold only some rounds.' : 'Play on another device would explain it.',
      wouldHaveBeen(f),
    ),
  'nonce-out-of-order': (f) => `${capitalise(roundName(f))} began after another was answered, yet has the lower nonce.`,
  'round-unanswered': (f) =>
    sentences(`${counted(f.count ?? 1, 'bet was', 'bets were')} sent and got no result${nonces(f)}.`, wouldHaveBeen(f)),
  'no-commitment': () =>
    `No commitment was seen, so nothing shows that the seed was fixed beforehand. ${FROM_THE_SITE} for the server seed’s hash.`,
  'no-client-seed': (f) =>
    f.reason === 'unconfirmed'
      ? `The site never confirmed your client seed, and it does not give these results. ${FROM_THE_SITE} for the one that was used.`
      : `No client seed was seen, so the results cannot be recomputed. ${FROM_THE_SITE} for it.`,
  'no-outcome': (f) =>
    `No cards or result could be read${f.round === undefined ? '' : ` for ${roundName(f)}`}, so there is nothing to compare with the seeds. ${FROM_THE_SITE}, or compare the recomputed result with what you remember.`,
  'scheme-unknown': (f) => describeUnknownScheme(f, roundName(f)),
  'layout-differs': (f) => doubted(f, inRound(f), describeStrays(f)),
  'seed-unexplained': (f) => doubted(f, inRound(f), values(f, 'The commitment was', 'The seed hashes to')),
  'terms-changed': (f) => doubted(f, inRound(f), values(f, 'Before:', 'In the answer:')),
  'nonce-not-witnessed': (f) =>
    `The site chose the nonce of ${counted(f.count ?? 1, 'round')} after the bet was placed, as a time, a random id or a shared count. It could have tried several and kept the result that suited it.`,
  'terms-not-witnessed': () =>
    'The range or the deck was first named with the result. A site that names it afterwards has a choice of results.',
  'bet-refused': (f) =>
    sentences(
      `${counted(f.count ?? 1, 'bet was', 'bets were')} refused${nonces({ ...f, count: 1 })}, and the nonce was kept for the next. Refusals are often routine, but a site knows each result before it accepts the bet.`,
      wouldHaveBeen(f),
    ),
  'capture-limit': () => 'The page sent more than can be recorded, so a part of this game may have been missed.',
  'record-damaged': (f) =>
    `${counted(f.count ?? 1, 'stored record')} of this game could not be read. The verdict covers the rest.`,
  'export-not-passed': ({ faults = [] }) =>
    `The file says that this game had not passed when it was exported${faults.length > 0 ? ` (${faults.join(', ')})` : ''}. A CSV holds too little to clear it, so check the game’s proof.`,
  'time-stamp-invalid': () => 'A time-stamp, or the client seed said to derive from it, does not check out.',
  'commitment-not-witnessed': (f) =>
    f.reason === 'imported'
      ? 'This browser did not see this game begin, so it cannot say that the commitment came before play.'
      : f.reason === 'commitment-rule'
        ? 'The site hashes its seeds with a salt, or twice, and this game is the first to show how. Later games are held to the same way.'
        : 'The commitment was first seen after play began, so it could have been made up afterwards.',
  'client-seed-not-witnessed': () =>
    'The client seed was not seen before play began. A site that names it afterwards can pick any result.',
  'commitment-ambiguous': () =>
    'The site offered several commitments, and nothing tied this one to this game before the client seed was sent.',
  'outcome-not-witnessed': () =>
    'Results are known only from an account given afterwards, not from play as it happened.',
  'scheme-inferred': describeInferred,
  'seed-reused': () => 'This server seed had been revealed before, so it was no secret.',
  'field-pointed': () =>
    'Part of this game was read only afterwards, from a field that you pointed at or that was found to follow from the seeds. Later games are read as they are played.',
  'client-seed-predictable': ({ reason }) => {
    if (reason === 'other-player')
      return 'The table used another player’s client seed, so yours did not shape the deal.';
    const cause = reason === 'known-before' ? 'knew the client seed before it committed' : 'chose the client seed';
    return `The site ${cause}, so it could have picked a server seed to suit. Set a fresh client seed after the next commitment.`;
  },
  'scheme-biased': (f) =>
    `This shuffle${inBrackets(f.scheme)} is known to favour some cards, even when it is followed exactly.`,
  'never-revealed': () =>
    'The game ended, or the seed pair was retired, and no seed came. Open the game in the site’s history, or ask the site for the seed.',
  'seed-not-secret': ({ reason }) => {
    if (reason === 'daily') return 'This is a daily: its seed is public, and everyone gets the same deal.';
    if (reason === 'challenge')
      return 'This is a shared challenge: everyone gets the same deal, so its seed is no secret.';
    return 'The seed was known from the start, as it is in a single-player game.';
  },
  'combined-hash-differs': () =>
    'The site’s “combined hash” is not one that the seeds give. The site does not define it, so it does not affect the verdict.',
  'reshuffle-unchecked': () =>
    'Cards were reshuffled during play by a rule that is not published. The verdict does not cover what was drawn after that.',
  'own-recipe': describeOwnRecipe,
};

export function describeFinding(finding: Finding): string {
  return SENTENCES[finding.code](finding);
}

/** An alert in short, for the verdict's own line. It names no card, since the game may still be in play. */
export function summariseAlert(finding: Finding): string {
  if (finding.code === 'scheme-unknown') return describeFinding(finding);
  return doubted(finding) || ALERT_MEANING;
}

/** The codes whose `expected` is a seed, a hash or a term, and never a result. */
const NO_RESULT: ReadonlySet<FindingCode> = new Set([
  'seed-mismatch',
  'seed-unexplained',
  'commitment-changed',
  'client-seed-changed',
  'version-changed',
  'terms-changed',
]);

/** The finding without any recomputed result, for a game that may still be in play. */
export function withoutSpoilers(finding: Finding): Finding {
  const { expected, missed: _, ...rest } = finding;
  return NO_RESULT.has(finding.code) ? { ...rest, expected } : rest;
}
