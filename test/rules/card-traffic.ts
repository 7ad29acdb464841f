// Plays a card site of ./hands through the real reader, background and store.
import { Browser } from '../harness/background';
import { randomOf, sha256 } from '../sites/random';

const SUIT_NAMES = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };

/** How a site writes a card, given its unshuffled deck. */
export const SPELLINGS = {
  names: (card) => card,
  objects: (card) => ({ rank: card.slice(0, -1), suit: SUIT_NAMES[card.at(-1)] }),
  indices: (card, deck) => deck.indexOf(card),
  'ranks from 0': (card, deck) => ({ rank: deck.indexOf(card) % 13, suit: Math.floor(deck.indexOf(card) / 13) + 1 }),
  'indices from 1': (card, deck) => deck.indexOf(card) + 1,
};

/** A sitting at one site. Each `series` plays its deals, has the seed revealed and gives the audit. */
export function visit({ deck, moves }, spelling = 'names') {
  const browser = new Browser('https://cards.test');
  browser.search = {};
  const page = browser.open();
  const random = randomOf(`visit ${deck}`);
  const spell = (cards) => (Array.isArray(cards) ? cards.map(spell) : SPELLINGS[spelling](cards, deck));
  let seed = random.hex(64);
  page.http('/api/fairness', undefined, { serverSeedHash: sha256(seed), clientSeed: 'chosen-by-the-site', nonce: 0 });

  /** `rigAt` says for each nonce how to rig it, `deal` or `draw`. It can see what that would do to the moves. */
  async function series(rigAt = (_nonce, _moves) => undefined, deals = 8) {
    const [serverSeed, clientSeed] = [seed, random.hex(16)];
    const serverSeedHash = sha256(serverSeed);
    page.http('/api/client-seed', { clientSeed }, { clientSeed, serverSeedHash });
    for (let nonce = 0; nonce < deals; nonce++) {
      const rig = rigAt(nonce, (how) => moves(serverSeed, clientSeed, nonce, how));
      for (const [verb, view] of moves(serverSeed, clientSeed, nonce, rig)) {
        const zones = Object.fromEntries(Object.entries(view).map(([name, cards]) => [name, spell(cards)]));
        page.http(`/api/game/${verb}`, verb === 'deal' ? { amount: 1 } : {}, { ...zones, nonce, serverSeedHash });
      }
    }
    seed = random.hex(64);
    page.http('/api/rotate', {}, { revealed: { serverSeed, serverSeedHash }, next: { serverSeedHash: sha256(seed) } });
    return (await browser.audits()).find(({ commitment }) => commitment === serverSeedHash);
  }
  return { browser, series };
}

/** Rigs one round of a series: the first from the third on that this changes. */
export function once(how) {
  let isDone = false;
  return (nonce, movesWith) => {
    if (isDone || nonce < 2 || JSON.stringify(movesWith(how)) === JSON.stringify(movesWith(undefined)))
      return undefined;
    isDone = true;
    return how;
  };
}
