import type { Places } from '../../model/reading';
import type { Pass, Scope } from './context';
import { cuesOf, joinCues, NO_CUES } from './cues';
import { closeRound, type Draft, merge, namesSeries, setApart } from './draft';
import { meaningOf, readField } from './fields';
import { type Field, type Label, labelOf, type Tense } from './labels';
import { keepBeside, keepLabelled, keepLoose, whereOf } from './loose';
import { toOutcome } from './scalars';
import { SIBLING_LIST, siblingDraws } from './sibling-draws';
import { enter, parentIn, unwrapText, walk, withType } from './walk';
import { ownSeatIn, readLoneCard } from './zones';

type Entry = readonly [key: string, value: unknown, label: Label];

/** Guesses, which give way to a key that says the same thing plainly. */
const WEAK: ReadonlySet<Field | undefined> = new Set([
  'hash',
  'seed',
  'commit',
  'id',
  'value',
  'round',
  'bareVersion',
  'game',
  'number',
]);

const HOLDS_CARDS: ReadonlySet<Field> = new Set(['cards', 'result', 'value', 'seed']);
const NEVER_LOOSE: ReadonlySet<Field | undefined> = new Set(['type', 'status', 'id', 'person']);

/** What a field is read as, once it is known what the site keeps there. */
const PLAIN_KEYS: Record<Places[string], string> = {
  commitment: 'serverSeedHash',
  nextCommitment: 'nextServerSeedHash',
  serverSeed: 'serverSeed',
  clientSeed: 'clientSeed',
  nonce: 'nonce',
  draw: 'roll',
  cards: 'cards',
  outcome: 'roll',
};

const FOUND: Label = { cues: NO_CUES, isFound: true };

/** What hashing or the user has shown a field to be outranks what the site calls it. */
function withKnownPlaces(entries: Entry[], scope: Scope, pass: Pass): Entry[] {
  const places = pass.context?.places ?? {};
  for (const _ in places)
    return entries.map((entry): Entry => {
      const where = whereOf(entry[0], scope, pass);
      const key = Object.hasOwn(places, where) ? PLAIN_KEYS[places[where] as Places[string]] : undefined;
      if (!key) return entry;
      const [name, value, { tense }] = entry;
      const label = places[where] === 'outcome' ? FOUND : labelOf(key);
      return [key === 'cards' ? key : name, value, { ...label, tense: label.tense ?? tense }];
    });
  return entries;
}

/** The scope with what the object says of itself: its type, its status and the flags that it raises. */
function describe(entries: readonly Entry[], outer: Scope): Scope {
  const ownSeat = ownSeatIn(entries);
  let scope = ownSeat === undefined ? outer : { ...outer, ownSeat };
  for (const [key, value, { field, cues }] of entries) {
    if (typeof value === 'string' && value.length < 40 && field === 'type') scope = withType(scope, value);
    if (
      key === 'path' &&
      typeof value === 'string' &&
      /^\/[\w/-]{1,60}$/.test(value) &&
      entries.some(([other]) => other === 'op')
    )
      scope = { ...scope, type: value };
    const said = value === true ? key : field === 'status' && typeof value === 'string' ? value : '';
    if (said) {
      const { over, game, fresh, reshuffle, challenge, shared, next, reveal } = cuesOf(said);
      const flags = Object.entries({
        over,
        game: over && game,
        fresh,
        reshuffle,
        challenge,
        shared,
        reveal,
        next: value === true ? undefined : next,
      });
      const raised = Object.fromEntries(flags.filter(([, flag]) => flag));
      scope = { ...scope, cues: joinCues(scope.cues, raised), near: joinCues(scope.near, raised) };
    } else if (value && typeof value !== 'object' && (cues.challenge || /^(?:branch|build)/i.test(key))) {
      scope = { ...scope, cues: joinCues(scope.cues, cues.challenge ? { challenge: true } : { build: true }) };
    }
  }
  return scope;
}

function raiseFlags(draft: Draft, { cues, near, key }: Scope): void {
  // "Completed" beside a round may be said of that round alone.
  const ofRound =
    cuesOf(key).round ||
    (draft.roundId ?? draft.hand ?? draft.nonce ?? draft.outcome ?? draft.draw ?? draft.deck) !== undefined;
  if (near.over && (!ofRound || (near.game && !cuesOf(key).round))) draft.ended = true;
  if (cues.wager) draft.wager = true;
  if (cues.money) draft.money = true;
  if (draft.ended && near.over && near.game && !key) draft.gameOver = true;
  if (cues.fresh && draft.commitment) draft.fresh = true;
  if (cues.past) draft.recap = true;
  if (cues.shared) draft.shared = true;
  if (cues.challenge) draft.challenge = true;
  if (cues.reshuffle) {
    draft.reshuffled = true;
    draft.deck = undefined;
  }
}

function addTensed(draft: Draft, child: Draft, tense: Tense | undefined): void {
  if (tense === 'next' && child.commitment && !child.gameId) draft.nextCommitment ??= child.commitment;
  else if (tense === 'next' && child.gameId) setApart(draft, child);
  else if (tense === 'previous') {
    for (const item of child.items ?? [child]) {
      const ended = item.commitment || item.serverSeed ? true : undefined;
      if (namesSeries(item)) setApart(draft, { ...item, recap: true, fresh: undefined, ended });
      else if (!item.zones) merge(draft, { ...item, recap: true }, false);
    }
  } else if (tense === 'next' && child.zones && !child.hand) return;
  else if (tense !== 'next' || child.clientSeed === undefined || child.deck) merge(draft, child, false);
}

/** A bet with someone's name on it is a stranger's, unless this page asked for it or has met its game before. */
function isStrangers(draft: Draft, scope: Scope, { context }: Pass): boolean {
  if (!context || !(draft.named || context.arrival === 'lookup')) return false;
  const { roleOf, arrival } = context;
  const { commitment, clientSeed, gameId, tableId } = draft;
  if ([commitment ?? tableId, gameId].some((value) => value && roleOf(value))) return false;
  const drawn = (draft.outcome ?? draft.draw ?? draft.result) !== undefined;
  const unmet = context.hasClientSeed && [commitment, clientSeed].some((value) => value && !roleOf(value));
  if (arrival === 'lookup' && !scope.listed)
    return (
      drawn &&
      unmet &&
      clientSeed !== undefined &&
      !roleOf(clientSeed) &&
      (Boolean(draft.named) || commitment !== undefined)
    );
  if (!draft.named || (!scope.listed && (arrival === 'reply' || (arrival === 'awaited' && !unmet)))) return false;
  return (
    drawn ||
    (!scope.cues.start &&
      Boolean(draft.serverSeed || ((draft.deck ?? (scope.listed && draft.zones)) && namesSeries(draft))))
  );
}

/** Beside a roll of 73.05, a `result` of 0, or one that is the stake times the multiplier, is what was won. */
function isWinnings({ draw, result }: Draft, entries: readonly Entry[], { context }: Pass): boolean {
  const isRoll = context?.hasRolls || typeof draw === 'string' || typeof result === 'string';
  if (draw === undefined || result === undefined || !isRoll || Number(draw) === Number(result)) return false;
  const others = entries.flatMap(([, value, { field }]) => (field || typeof value === 'boolean' ? [] : Number(value)));
  const pays = (stake: number): number[] => [stake, ...others.flatMap((times) => [stake * times, stake * (times - 1)])];
  return [0, ...others.slice(0, 16).flatMap(pays)].some((amount) => Math.abs(amount - Number(result)) < 1e-6);
}

export function readObject(object: Record<string, unknown>, outer: Scope, pass: Pass): Draft | undefined {
  const labelled = Object.entries(object).map(([key, value]): Entry => [key, value, labelOf(key)]);
  const draws = pass.context && siblingDraws(object);
  if (draws) labelled.push([SIBLING_LIST, draws, { cues: NO_CUES }]);
  const scope = describe(labelled, outer);
  const entries = withKnownPlaces(labelled, scope, pass);
  const siblings = new Set(entries.map(([, , label]) => label.field));
  const draft: Draft = {};
  const tensed: Partial<Record<Tense, Draft>> = {};
  const children: [Draft, Tense | undefined][] = [];
  const unexplained: [key: string, text: string][] = [];
  let secret: string | undefined;
  let [activeHash, activeSeed] = [false, false];

  for (const [key, value, label] of entries) {
    pass.context?.noteField?.(whereOf(key, scope, pass), value, scope.cues);
    if (label.isFound) {
      draft.outcome = toOutcome(value);
      // A board is left empty until its game is over.
      if (draft.outcome === undefined && String(value ?? '') !== '') draft.blank = true;
      continue;
    }
    if (value === draws) continue;
    const nested = typeof value === 'string' ? unwrapText(key, value) : value;
    const lone =
      Array.isArray(nested) || (label.field && !HOLDS_CARDS.has(label.field))
        ? undefined
        : readLoneCard(value, { ...scope, key, parent: parentIn(scope) }, pass);
    if (lone) children.push([lone, undefined]);
    if (lone) continue;
    if (typeof nested === 'object') {
      // A result that cannot be read is still a round.
      if (label.field === 'draw' && nested !== null) draft.blank = true;
      const child = walk(nested, enter(scope, key), pass);
      const { previous, next } = label.cues;
      // What is called the result goes first, ahead of the bet that it settles.
      if (child)
        children[label.field === 'result' ? 'unshift' : 'push']([
          child,
          label.tense ?? (previous ? 'previous' : next && 'next'),
        ]);
      continue;
    }
    if (typeof value !== 'string' && typeof value !== 'number') continue;
    const field = meaningOf(label, scope, siblings, pass);
    const facts = field && readField(field, value, scope, pass);
    const mayBeSalt = !facts || label.field === 'seed';
    if (mayBeSalt && (typeof value === 'string' || facts) && !NEVER_LOOSE.has(label.field))
      unexplained.push([key, String(value)]);
    if (!facts) {
      if (field === 'draw' && value !== '') draft.blank = true;
      if (typeof value === 'string' && !NEVER_LOOSE.has(label.field)) keepLoose(key, value, scope, pass);
      continue;
    }
    if ((field === 'commitment' || field === 'serverSeed') && !label.tense)
      keepLabelled(field, key, String(value), scope, pass);
    activeHash ||= label.tense === 'active' && field === 'commitment';
    activeSeed ||= label.tense === 'active' && field === 'serverSeed';
    const tense = label.tense === 'active' ? undefined : label.tense;
    if (tense) tensed[tense] ??= {};
    const target = (tense && tensed[tense]) || draft;
    if (field === 'serverSeed' && label.field === 'seed' && pass.context) facts.vagueSeed = whereOf(key, scope, pass);
    // Of `{secret, seed}`, the secret is the salt.
    const isWeak = WEAK.has(label.field) && !(field === 'serverSeed' && secret === target.serverSeed);
    if (label.field === 'seed' && label.cues.secret) secret = facts.serverSeed;
    if ((field === 'draw' || field === 'result') && target[field] !== undefined) target.second = facts[field];
    else Object.assign(target, isWeak ? { ...facts, ...target } : facts);
  }

  const seeded = [draft, tensed.previous].find((each) => each?.serverSeed !== undefined);
  if (seeded) keepBeside(seeded, unexplained, scope, pass);
  if (isWinnings(draft, entries, pass)) draft.result = undefined;

  // The seed of the pair that is still active is secret, so one beside its hash is the previous pair's.
  if (activeHash && !activeSeed && draft.serverSeed !== undefined) {
    tensed.previous = { serverSeed: draft.serverSeed, vagueSeed: draft.vagueSeed, ...tensed.previous };
    draft.serverSeed = undefined;
  }
  if (tensed.next?.commitment) children.push([tensed.next, 'next']);
  if (tensed.previous) children.push([tensed.previous, 'previous']);
  const flagged = scope.near.over || scope.near.reshuffle;
  if (children.length === 0 && !flagged && Object.keys(draft).length === 0) return undefined;

  raiseFlags(draft, scope);
  // Lists come last, so that their items can be told from, and can inherit, all that the object itself says.
  children.sort(([a], [b]) => Number(Boolean(a.items || a.recap)) - Number(Boolean(b.items || b.recap)));
  for (const [child, tense] of children) addTensed(draft, child, tense);
  raiseFlags(draft, scope);
  if (siblings.has('person')) draft.named = true;
  // Every round in a file is there to be checked, whatever its list is called.
  const isOtherSecret = scope.cues.vault && draft.vagueSeed !== undefined && draft.commitment === undefined;
  if ((pass.context && scope.cues.strangers) || isOtherSecret || isStrangers(draft, scope, pass)) draft.foreign = true;
  if (draft.foreign) closeRound(draft);
  const promised =
    scope.near.next &&
    !scope.near.round &&
    !scope.near.game &&
    !outer.near.next &&
    draft.commitment &&
    !draft.gameId &&
    (draft.deck ?? draft.zones ?? draft.outcome ?? draft.draw) === undefined;
  return promised ? { nextCommitment: draft.commitment } : draft;
}
