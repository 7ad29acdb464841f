import type { RoundEvent } from '../model/events';
import type { Tile } from '../model/picks';
import { log2Choose } from '../schemes/parts/odds';

// What the site said of each tile that the player opened is a telling of the board. But a request may number the tiles
// otherwise than the board does, so the games have to show how.

/** Beyond the choice of numbering: about four games that were lost to one of three mines. */
const NUMBERING_BITS = 10;
const [USUAL_WIDTH, USUAL_TILES] = [5, 25];
const MOST_GAMES = 200;

/** From a tile to its place on the board: what its two numbers are multiplied by, and what is added. */
type TileNumbering = readonly [number, number, number];

const BY_NUMBER = [0, -1, 1].map((added): TileNumbering => [1, 0, added]);
/** The tile and the board may each count from 0 or from 1, and the board may run down its columns. */
const BY_ROW = [USUAL_WIDTH, 3, 4, 6, 7, 8].flatMap((width) =>
  [0, 1, -width - 1, -width].flatMap((added): TileNumbering[] => [
    [width, 1, added],
    [1, width, added],
  ]),
);

type Played = Pick<RoundEvent, 'outcome' | 'picks'>;

interface Game {
  mines: number[];
  safe: Tile[];
  /** One of these was a mine. Empty where the game was not lost. */
  fatal: Tile[];
}

interface Numberings {
  best: TileNumbering[];
  fitAll: boolean;
  areShown: boolean;
}

function gameOf({ outcome, picks }: Played): Game | undefined {
  if (!picks || !Array.isArray(outcome) || !outcome.every((item) => typeof item === 'number')) return undefined;
  // A tower's list repeats, since it has a place for each floor.
  if (new Set(outcome).size < outcome.length) return undefined;
  const { safe, others, end } = picks;
  const isCleared = end === 'unsaid' && safe.length + others.length + outcome.length >= USUAL_TILES;
  return { mines: outcome, safe, fatal: end && !isCleared ? others : [] };
}

/** The plainest comes first. */
const numberingsFor = ({ safe, fatal }: Game): TileNumbering[] =>
  (safe[0] ?? fatal[0])?.length === 2 ? BY_ROW : BY_NUMBER;

const placeOf = ([first = 0, second = 0]: Tile, [a, b, added]: TileNumbering): number => first * a + second * b + added;

function holds({ mines, safe, fatal }: Game, numbering: TileNumbering): boolean {
  const isMine = (tile: Tile): boolean => mines.includes(placeOf(tile, numbering));
  return !safe.some(isMine) && (fatal.length === 0 || fatal.some(isMine));
}

/** `size`: the least that the board can have. A tile beyond that is safe under any numbering, and shows nothing. */
function bitsOf({ mines, safe, fatal }: Game, numbering: TileNumbering, size: number): number {
  const onBoard = safe.map((tile) => placeOf(tile, numbering)).filter((place) => place >= 0 && place < size);
  const ofSafe = -onBoard.length * Math.log2(1 - mines.length / Math.max(USUAL_TILES, size + 1));
  return ofSafe + (fatal.length > 0 ? Math.max(0, Math.log2(size / (mines.length * fatal.length))) : 0);
}

/** The numberings that these games contradict least, and whether their agreement is beyond chance. */
function bestNumberings(games: readonly Game[], all: readonly TileNumbering[]): Numberings {
  const size = Math.max(...games.map(({ mines }) => Math.max(...mines))) + 1;
  const trials = all.map((numbering) => {
    const held = games.filter((game) => holds(game, numbering));
    const bits = held.reduce((sum, game) => sum + bitsOf(game, numbering, size), 0);
    return { numbering, held: held.length, bits: bits - log2Choose(games.length, held.length) };
  });
  const most = Math.max(...trials.map(({ held }) => held));
  const best = trials.filter(({ held }) => held === most);
  return {
    best: best.map(({ numbering }) => numbering),
    fitAll: most === games.length,
    areShown: best.some(({ bits }) => bits >= NUMBERING_BITS + Math.log2(all.length)),
  };
}

/**
 * `contradicts`: a game was lost on a safe tile. `differs`: so it seems, under the likeliest numbering or by a guess that it was
 * lost. `unshown`: only a less usual numbering fits, and the games are too few to show that it is the site's.
 */
type Fault = 'contradicts' | 'differs' | 'unshown';

/** Holds a round's picks to its board, under the numbering that the rounds of its group show. */
export function picksJudge(rounds: () => Played[]): (round: Played) => Fault | undefined {
  const found = new Map<readonly TileNumbering[], Numberings>();
  return (round): Fault | undefined => {
    const game = gameOf(round);
    if (!game) return undefined;
    const all = numberingsFor(game);
    const like = (): Game[] =>
      rounds()
        .flatMap((each) => gameOf(each) ?? [])
        .filter((each) => numberingsFor(each) === all);
    const numberings = found.get(all) ?? bestNumberings(like().slice(0, MOST_GAMES), all);
    found.set(all, numberings);
    const { best, fitAll, areShown } = numberings;
    const lost = { ...game, safe: [] };
    const fits = (told: Game, some: readonly TileNumbering[]): boolean => some.some((each) => holds(told, each));
    // A mine that is called safe costs the player nothing, so it accuses nobody, and waits until the numbering is shown.
    if (!areShown) return fits(lost, all.slice(0, 1)) ? undefined : fitAll ? 'unshown' : 'differs';
    if (fits(game, best)) return undefined;
    return round.picks?.end === 'lost' && !fits(lost, best) ? 'contradicts' : 'differs';
  };
}
