import { MOST_PICKS } from '../../model/message-limits';
import type { Picks, Tile } from '../../model/picks';
import type { Request } from '../../model/reading';
import { cuesOf, wordsOf } from '../general/cues';
import { isRecord } from '../general/walk';
import type { Observation } from '../profile';
import { namesMoney } from './fields';
import { segmentsOf } from './intent';

const MINES = /\b(?:mine|bomb)/;
/** Nothing but its name tells a tile from a stake. */
const TILE =
  /^(?:(?:tile|cell|field|square|box|slot|position|pos)s?(?: (?:id|index|idx|number|no|position))?|index|idx)$/;
const ROW = /^(?:row(?: index)?|y)$/;
const COLUMN = /^(?:col(?:umn)?(?: index)?|x)$/;
const CASH_OUT = /cash|collect|claim|finish|\bend\b|\btake\b/;

const MINE_FLAG = /^(?:(?:is|hit|was) )?(?:mine|bomb)(?: hit)?$/;
const SAFE_FLAG = /^(?:is )?(?:safe|gem|diamond)$/;
const STATUS = /^(?:game )?(?:status|state|result|outcome|type)$/;
const LOST = /^(?:is |game )?(?:lost|lose|loss|bust(?:ed)?|exploded|mine|bomb)$/;
const SAFE = /^(?:is |game )?(?:safe|gem|diamond|won|win|cashed out)$/;

type Field = [words: string, value: unknown];

/** A message's values by the words of their keys, without those of other games and other people. */
function fieldsOf(value: unknown, depth = 0): Field[] {
  if (Array.isArray(value)) return depth === 0 ? fieldsOf(value[1], 1) : [];
  return Object.entries(isRecord(value) && depth < 4 ? value : {})
    .slice(0, 64)
    .flatMap(([key, inner]): Field[] => {
      const { previous, past, strangers, private: isPrivate } = cuesOf(key);
      if (previous || past || strangers || isPrivate) return [];
      return isRecord(inner) ? fieldsOf(inner, depth + 1) : [[wordsOf(key.slice(0, 40)), inner]];
    });
}

/** The one tile that a request opens. A request with a stake is a bet, whatever else it names. */
function tileIn(fields: readonly Field[]): Tile | undefined {
  if (fields.some(([key, value]) => namesMoney(key) && Number(value) > 0)) return undefined;
  const under = (name: RegExp): unknown[] => fields.flatMap(([key, value]) => (name.test(key) ? [value].flat() : []));
  const [numbers, rows, columns] = [under(TILE), under(ROW), under(COLUMN)];
  const tile = numbers.length === 1 ? numbers : rows.length === 1 && columns.length === 1 ? [...rows, ...columns] : [];
  return tile.length > 0 && tile.every((each) => /^\d\d?$/.test(String(each))) ? tile.map(Number) : undefined;
}

/** What an answer calls the tile. A loss outranks any other word, since that is what the player pays for. */
function toldIn(fields: readonly Field[]): 'lost' | 'safe' | undefined {
  const words = fields.flatMap(([key, value]) => {
    if (typeof value === 'string') return STATUS.test(key) ? wordsOf(value.slice(0, 20)) : [];
    if (value === true) return MINE_FLAG.test(key) ? 'mine' : key;
    return value !== false ? [] : MINE_FLAG.test(key) ? 'safe' : SAFE_FLAG.test(key) ? 'mine' : [];
  });
  return words.some((word) => LOST.test(word)) ? 'lost' : words.some((word) => SAFE.test(word)) ? 'safe' : undefined;
}

const isList = ([, value]: Field): boolean =>
  Array.isArray(value) && value.length > 0 && value.every((item) => /^(?:number|boolean)$/.test(typeof item));

const namesMines = (url: string, fields: readonly Field[]): boolean =>
  MINES.test(wordsOf(segmentsOf(url).join(' '))) ||
  fields.some(([key, value]) => MINES.test(key) || (/game|type|action/.test(key) && MINES.test(String(value))));

interface Pick {
  tile: Tile;
  tick: number;
  told?: 'lost' | 'safe';
}

/** Follows the tiles that the player opens, from the start of a game of mines to the answer that shows its board. */
export class OpenedTiles {
  private picks: Pick[] = [];
  /** The tick of the move that has left the game, such as a cash-out. */
  private left?: number;
  private isMines = false;

  constructor(private readonly pageUrl: () => string) {}

  sent({ url, body }: Observation, name: string, { tick, intent, bare }: Request): void {
    if (intent === 'query') return;
    const fields = fieldsOf(body);
    const isNamed = namesMines(url, [...fields, ['type', wordsOf(name)]]) || namesMines(this.pageUrl(), []);
    const tile = intent !== 'bet' && (isNamed || this.isMines) ? tileIn(fields) : undefined;
    const mayLeave = !tile && intent !== 'bet' && intent !== 'join' && (bare || CASH_OUT.test(wordsOf(name)));
    if (this.left !== undefined || !(tile || mayLeave)) this.picks = [];
    this.left = mayLeave ? tick : undefined;
    if (tile && this.picks.length < MOST_PICKS) this.picks.push({ tile, tick });
    this.isMines = isNamed || (this.isMines && (tile !== undefined || mayLeave === true));
  }

  /** The game's picks, for a message that may hold its board. `own`: the tick of the request that it is paired with. */
  received({ body }: Observation, own: number | undefined): Picks | undefined {
    const last = this.picks.at(-1);
    if (!last) return undefined;
    const [fields, tick] = [fieldsOf(body), own ?? this.left ?? last.tick];
    const pick = this.picks.find((each) => each.tick === tick);
    const [hasList, told] = [fields.some(isList), toldIn(fields)];
    // A pushed message may be about any pick, or anyone's, unless it names the tile or ends the game.
    const isItsAnswer =
      own !== undefined || String(tileIn(fields)) === String(pick?.tile) || (hasList && told === 'lost');
    if (pick && isItsAnswer && pick.told !== 'lost') pick.told = told ?? pick.told;
    if (!hasList || (!pick && tick !== this.left)) return undefined;
    const tiles = (isSafe: boolean): Tile[] => {
      const wanted = this.picks.filter((each) => (each.told === 'safe') === isSafe);
      return [...new Map(wanted.map(({ tile }) => [String(tile), tile])).values()];
    };
    const end = this.picks.some((each) => each.told === 'lost') ? 'lost' : pick && !pick.told ? 'unsaid' : undefined;
    return { safe: tiles(true), others: tiles(false), ...(end && { end }) };
  }
}
