import { createHash, createHmac } from 'node:crypto';

export const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

export const NEW_DECK = [...'CDHS'].flatMap((suit) =>
  'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => rank + suit),
);

/** Shuffle v2, written from its description. */
export function deal(serverSeed: string, clientSeed: string, nonce: number, cards = NEW_DECK) {
  const deck = [...cards];
  let count = 0;
  const word = () =>
    createHmac('sha256', serverSeed)
      .update(`${clientSeed}:${nonce}:${count >> 3}`)
      .digest()
      .readUInt32BE((count++ % 8) * 4);
  for (let place = deck.length - 1; place > 0; place--) {
    let value = word();
    while (value >= 2 ** 32 - (2 ** 32 % (place + 1))) value = word();
    const other = value % (place + 1);
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  return deck;
}

const RANK_NAMES = { A: 'Ace', J: 'Jack', Q: 'Queen', K: 'King' };
const SUIT_NAMES = { C: 'Clubs', D: 'Diamonds', H: 'Hearts', S: 'Spades' };
export const cardName = (card: string) => `${RANK_NAMES[card[0]] ?? card.slice(0, -1)} of ${SUIT_NAMES[card.at(-1)]}`;
