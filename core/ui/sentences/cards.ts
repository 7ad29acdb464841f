import { isCard, JOKER, type Suit } from '../../model/cards';

const RANK_NAMES: Readonly<Record<string, string>> = { A: 'ace', J: 'jack', Q: 'queen', K: 'king' };
const SUIT_NAMES: Readonly<Record<Suit, string>> = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };

export function splitCard(card: string): { rank: string; suit: Suit } | undefined {
  return isCard(card) && card !== JOKER ? { rank: card.slice(0, -1), suit: card.slice(-1) as Suit } : undefined;
}

/** `QH` as "queen of hearts". */
export function cardName(card: string): string {
  const parts = splitCard(card);
  return parts ? `${RANK_NAMES[parts.rank] ?? parts.rank} of ${SUIT_NAMES[parts.suit]}` : 'joker';
}
