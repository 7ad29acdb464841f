import type { Zone } from '../../model/cards-seen';
import type { StatedRound, Statement } from '../../model/reading';

/** What one object says, with what its children say merged in, before it is cut into statements. */
export interface Draft extends Statement {
  nonce?: number;
  nonceText?: string;
  hand?: number;
  roundId?: string;
  combinedHash?: string;
  deck?: string[] | number[];
  zones?: Zone[];
  /** The stock's count. */
  left?: number;
  /** A card, or with `blank` a result, could not be read. */
  unread?: true;
  blank?: true;
  /** A second field that tells the result. */
  second?: number | string;
  draw?: number | string;
  /** The value of a field that was found to follow from the seeds. */
  outcome?: number | string | number[] | string[];
  /** A number under a key such as `result`, which is a draw only in the right company. */
  result?: number | string;
  /** A number that may be the draw, or the one that the player backed. */
  number?: number | string;
  /** It is about a bet or a spin. */
  wager?: true;
  /** It is about a payment. */
  money?: true;
  /** A `version` that only fairness facts beside it can explain. */
  bareVersion?: number;
  /** It says in so many words that a game is over. */
  gameOver?: true;
  /** It names a person, who may be a stranger. */
  named?: true;
  /** Drafts about other series. */
  apart?: Draft[];
  /** The items of a list, which are merged one by one into the object that holds the list. */
  items?: Draft[];
}

const SERIES_KEYS = ['commitment', 'serverSeed', 'gameId', 'tableId'] as const;
const ROUND_KEYS = [
  'nonce',
  'nonceText',
  'hand',
  'roundId',
  'combinedHash',
  'deck',
  'outcome',
  'draw',
  'result',
  'number',
] as const;

const TELLING_KEYS = ['zones', 'left', 'unread', 'blank', 'second'] as const;
/** Without a nonce beside it, a larger `result` is more likely a balance than a draw. */
const [LARGEST_DRAW, LARGEST_ROLL] = [10_000, 100];

const differ = (a: Draft, b: Draft, key: keyof Draft): boolean =>
  a[key] !== undefined && b[key] !== undefined && String(a[key]) !== String(b[key]);

export const namesSeries = (draft: Draft): boolean => SERIES_KEYS.some((key) => draft[key] !== undefined);

export function setApart(parent: Draft, child: Draft): void {
  parent.apart ??= [];
  parent.apart.push(child);
}

/** A `result` or a `number` is a draw only in the right company. */
function vagueDraw({ nonce, nonceText, result, number, outcomes, wager, money }: Draft): Draft['draw'] {
  if ((nonce ?? nonceText) !== undefined) return result ?? number;
  const isSmall = Number(result) <= (typeof result === 'string' ? LARGEST_ROLL : LARGEST_DRAW);
  return outcomes || (wager && !money && isSmall) ? result : undefined;
}

/** A roll may be told in hundredths too: `{result: 5123, resultValue: 51.23}`. */
const isSameDraw = (a: number, b: number): boolean => [1, 100, 0.01].some((scale) => Math.abs(a * scale - b) < 1e-9);

/** Turns the draft's outcome or cards, if it has any, into a round. */
export function closeRound(draft: Draft, outcomes = draft.outcomes): void {
  const { nonce, hand, deck, draw, zones, left, unread, combinedHash, roundId } = draft;
  const cards =
    draft.outcome === undefined && (zones?.length || left !== undefined || unread)
      ? { zones: zones?.slice(0, 64) ?? [], left, unread }
      : undefined;
  // Beside cards, a number is a score.
  const outcome = deck ?? draft.outcome ?? (cards?.zones.length ? undefined : (draw ?? vagueDraw(draft)));
  if (outcome === undefined && !cards && !draft.blank) return;
  const round: StatedRound = {
    nonce,
    hand,
    id: roundId,
    combinedHash,
    outcome,
    cards: outcome === undefined || zones?.length ? cards : undefined,
  };
  if (deck) round.params = typeof deck[0] === 'number' ? { deckSize: deck.length } : undefined;
  else if (draft.outcome !== undefined) round.params = outcomes ? { outcomes } : undefined;
  else if (outcome !== undefined) {
    const second = draft.second ?? (draw === undefined ? undefined : draft.result);
    round.params = outcomes ? { outcomes } : undefined;
    round.vague = draw === undefined || undefined;
    round.also = second === undefined ? undefined : isSameDraw(Number(second), Number(outcome)) ? 'same' : 'differs';
  }
  // Beside a hand's number, such a nonce is more likely the message's own.
  if (draft.nonceText !== undefined && (nonce ?? hand) === undefined) {
    round.params = { ...round.params, nonce: draft.nonceText };
    round.id ??= draft.nonceText;
  }
  draft.rounds ??= [];
  draft.rounds.push(round);
  for (const key of [...ROUND_KEYS, ...TELLING_KEYS]) delete draft[key];
}

/** Adds what a child says to its parent. `listed`: it is one of several, so its numbers are its own. */
export function merge(parent: Draft, child: Draft, listed: boolean): void {
  if (child.items) {
    for (const item of child.items) merge(parent, item, true);
    return;
  }
  for (const other of child.apart ?? []) setApart(parent, other);
  child.apart = undefined;
  const unlike = (child.foreign && !parent.foreign) || (child.recap && !parent.recap && namesSeries(child));
  const ownSeries = listed && SERIES_KEYS.some((key) => child[key] !== undefined && child[key] !== parent[key]);
  if (unlike || ownSeries || namesOther(parent, child)) {
    if (listed && !unlike && !namesOther(parent, child)) inherit(child, parent);
    setApart(parent, child);
    return;
  }
  if (child.recap && !parent.recap) {
    // Earlier hands of this same game.
    setApart(parent, { ...child, gameId: parent.gameId, commitment: parent.commitment });
    return;
  }
  // Beside the result, numbers that have no nonce of their own are the player's stakes.
  if ((parent.draw ?? parent.result) !== undefined && (child.nonce ?? child.roundId) === undefined) {
    child.draw = child.result = child.number = undefined;
  }
  // Of two decks side by side, the one met first is the earlier hand.
  if (!listed && differ(parent, child, 'deck')) closeRound(parent);
  // The first hand's deck comes before a list of decks with no numbers, which may begin with it again.
  if (listed && parent.deck && child.deck && !parent.nonce && (child.nonce ?? child.hand) === undefined) {
    if (!differ(parent, child, 'deck')) child.deck = undefined;
    closeRound(parent);
  }
  if (listed || ROUND_KEYS.some((key) => differ(parent, child, key))) {
    closeRound(child, child.outcomes ?? parent.outcomes);
    for (const key of ROUND_KEYS) delete child[key];
  }
  if (parent.zones && child.zones) parent.zones = [...parent.zones, ...child.zones];
  const ownSeed = differ(parent, child, 'clientSeed') || (listed && parent.clientSeed === undefined);
  for (const round of child.rounds ?? []) {
    if (ownSeed) round.clientSeed ??= child.clientSeed;
    parent.rounds ??= [];
    parent.rounds.push(round);
  }
  parent.nextCommitment ??= child.nextCommitment;
  if (listed) return;
  for (const key of Object.keys(child) as (keyof Draft)[]) {
    if (key !== 'rounds' && parent[key] === undefined) Object.assign(parent, { [key]: child[key] });
  }
}

function namesOther(parent: Draft, child: Draft): boolean {
  return SERIES_KEYS.some((key) => differ(parent, child, key));
}

/** Ids are not handed down: several hashes under one id would look like one hash replaced by another. */
function inherit(child: Draft, parent: Draft): void {
  child.game ??= parent.game;
  child.scheme ??= parent.scheme;
  child.version ??= parent.version;
  if (child.rounds || child.deck || child.nonce !== undefined) child.clientSeed ??= parent.clientSeed;
}
