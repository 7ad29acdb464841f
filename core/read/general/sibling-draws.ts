import { remembered } from '../recent';
import { wordsOf } from './cues';

/** The key under which `{die1: 3, die2: 5}` is also met as the list `[3, 5]`. */
export const SIBLING_LIST = '(rolls)';

const DRAW = '(?:roll|die|dice|number|draw|reel|ball)';
const NUMBERED = new RegExp(`^${DRAW} ?([1-9a-c])$`);
const OWNED = new RegExp(`^(?:(player|your|my|first|left)|house|dealer|banker|opponent|bot|second|right) ${DRAW}$`);

/** Where a key such as `die2` or `houseRoll` comes among its siblings, or 0. The site's own order of keys could be changed at will. */
export const rankOf = remembered((key): number => {
  const words = wordsOf(key);
  const [place, owned] = [NUMBERED.exec(words)?.[1], OWNED.exec(words)];
  return place ? Number.parseInt(place, 16) : owned ? 2 - Number(owned[1] !== undefined) : 0;
});

/** The values of an object's sibling draws, if it has several. */
export function siblingDraws(object: Record<string, unknown>): number[] | undefined {
  const keys = Object.keys(object).filter((key) => key.length < 24 && rankOf(key) > 0);
  const values = keys.sort((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b)).map((key) => object[key]);
  return keys.length > 1 && values.every((value) => /^\d+$/.test(String(value))) ? values.map(Number) : undefined;
}
