import { STANDARD, shuffle } from './arithmetic';
import { GAMES } from './games';
import { randomOf, upTo } from './random';
import { Card, Table } from './table';

const CLOSE = 8;

/** A copy that later moves cannot change. */
function frozen(value) {
  if (value instanceof Card || value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(frozen);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, frozen(each)]));
}

function playOut(game, deck, style, index, name) {
  const table = new Table(deck, style, index, randomOf(`${name} moves`));
  const steps = [];
  for (const step of game.play(table)) steps.push(frozen({ ...step, view: table.view() }));
  return { table, steps };
}

/** Swaps one of `cards` with a card that the player was not to get: from deep in the stock, where there is one. */
function swapOne(deck, table, cards, random, isDrawn) {
  const { name, place } = random.pick(cards);
  // With two decks, a copy of a card that lies close by is one that honest play could have brought.
  const close = deck.slice(Math.max(0, place - CLOSE), place + CLOSE + 1);
  const differs = (other) =>
    isDrawn && deck.length > 52 && new Set(deck).size > 26 ? !close.includes(deck[other]) : deck[other] !== name;
  const deep = table.stock.slice(table.stock.length / 2).map((card) => card.place);
  const notOwn = upTo(deck.length).filter((other) => !table.dealt.some((card) => card.place === other));
  const other = random.pick(
    [deep, notOwn, upTo(deck.length)].map((all) => all.filter(differs)).find((all) => all.length),
  );
  return { deck: deck.with(place, deck[other]).with(other, name), change: { got: deck[other], due: name, place } };
}

/**
 * One round, as steps in no site's words. `bits` is about what the player's own result or opening cards give away.
 * `rig` changes a `dealt` card or the result, a `drawn` card, or the `whole` deck. `change` is absent if it found nothing to change.
 */
export function playRound(style, seeds, nonce, rig?) {
  const game = GAMES[style.game];
  const name = `${seeds.seed} ${nonce}`;
  const random = randomOf(name);
  if (!game.play) {
    const due = game.draw(seeds, nonce);
    const sent = game.wager(random);
    const got = rig ? (due + 1 + random.below(game.range - 1)) % game.range : due;
    const steps = [{ verb: game.verb, sent, view: game.tell(got, style) }];
    return { steps, bits: Math.log2(game.range), change: rig && { got, due } };
  }

  const cards = game.decks?.[style.deck % game.decks.length] ?? STANDARD;
  const honest = shuffle(seeds, nonce, cards);
  const play = (deck) => playOut(game, deck, style, nonce - style.firstNonce, name);
  const { table, steps } = play(honest);
  const kinds = new Set(cards).size;
  const bits = table.dealt.reduce(
    (sum, _, at) => sum + Math.log2((kinds * (1 - at / cards.length)) / (table.ordered ? 1 : at + 1)),
    0,
  );
  const { deck, change } =
    rig === 'whole'
      ? { deck: shuffle({ seed: random.hex(64), client: '' }, 0, cards), change: {} }
      : rig && table[rig].length > 0
        ? swapOne(honest, table, table[rig], random, rig === 'drawn')
        : {};
  const [first, ...rest] = deck ? play(deck).steps : steps;
  return { steps: [{ ...first, verb: 'deal' }, ...rest], bits, change };
}
