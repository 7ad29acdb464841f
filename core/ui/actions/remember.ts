import { readCard, readCards, splitList } from '../../read/cards';
import { sendCommand } from '../../store/commands';
import type { Remember } from '../components/remember-cards';

/** A name of three words, such as "queen of clubs", may stand among short ones with no comma. */
export function wordsOf(text: string): string[] {
  return splitList(text.replace(/\s+of\s+/gi, '-of-'));
}

export function rememberCards(id: string): Remember {
  return async (nonce, text) => {
    const words = wordsOf(text);
    const cards = readCards(words);
    if (!cards) return words.filter((word) => !readCard(word));
    await sendCommand({ type: 'remember-cards', id, nonce, cards });
    return [];
  };
}
