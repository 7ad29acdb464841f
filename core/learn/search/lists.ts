import type { Sample } from '../../model/evidence';
import type { Draft, Recipe } from '../../model/recipe';
import { holdsCards } from '../../schemes/parts/shoe';
import type { ItemSet } from './item-sets';
import { hasRows, type ListRound, listsAmong, sharedParams } from './list-rounds';
import { type ListFit, ListSearch } from './list-search';
import { type Confirmed, confirmRules, type Matcher, type Pausing } from './matcher';
import { EVERY_WAY } from './readings';
import type { SharedDigests } from './shared-digests';

/** A source and the way that it is read may be this rare together: in a quick search for the usual rules, then in a full one. */
const PASSES = [
  { rarestRule: 2, mostDigests: 200_000 },
  { rarestRule: 5, mostDigests: 850_000 },
];
/** A parameter that may stand for the size of the board, as `difficulty: "hard"` or `grid: 5` does. */
const BOARD_PARAM = /difficult|level|grid|board|size|tiles|col(?:umn|s)/i;

/** The rounds by the value of such a parameter, commonest first. */
function byBoard(rounds: readonly ListRound[], param: string | undefined): [string, ListRound[]][] {
  const boards = new Map<string, ListRound[]>();
  for (const round of rounds) {
    const value = param ? String(round.params?.[param]) : '';
    boards.set(value, [...(boards.get(value) ?? []), round]);
  }
  return [...boards].sort((a, b) => b[1].length - a[1].length);
}

/** The respects in which rivals can differ. */
function aspectsOf({ draft }: ListFit): string[] {
  const { next, block, group, draw, arrangement } = draft;
  const { items, copies, pick, fromBack, reversed } = arrangement;
  return [next, block, [group, draw], items, [copies, pick, fromBack, reversed]].map((each) => JSON.stringify(each));
}

/** A remainder by 312 gives the same card as one by 52. */
const isLikeOneCopy = ({ draft: { draw, arrangement } }: ListFit): boolean =>
  arrangement.pick === 'independent' && arrangement.copies !== undefined && (draw === 'mod' || draw === 'reject');

/** Only so many rivals are kept, so those come first that differ from the likeliest in one respect. */
function nearestFirst(fits: readonly ListFit[]): ListFit[] {
  const likeliest = fits[0] ? aspectsOf(fits[0]) : [];
  const distance = (fit: ListFit): number => aspectsOf(fit).filter((aspect, at) => aspect !== likeliest[at]).length;
  return fits.filter((fit) => !isLikeOneCopy(fit)).sort((a, b) => distance(a) - distance(b));
}

const sizeOf = ({ draft: { arrangement } }: ListFit): unknown => 'size' in arrangement.items && arrangement.items.size;
const butForSize = ({ draft }: ListFit): string =>
  JSON.stringify(draft, (key, value) => (key === 'size' || key === 'count' ? undefined : value));

function usualNames({ size, lineups: [lineup] }: ItemSet, inRows: boolean): string[] {
  if (inRows) return ['tower', 'towers'];
  if (size === 52 || (lineup && holdsCards(lineup.items))) return ['shuffle', 'deck', 'cards', 'blackjack', 'poker'];
  if (size === 2) return ['plinko', 'coinflip'];
  if (size === 6) return ['dice', 'roll'];
  return typeof size === 'number' && size >= 40 ? ['keno', 'lottery'] : ['mines', 'slots'];
}

class ListMatcher implements Matcher {
  readonly isLong = true;
  readonly rarest: number;
  readonly roundBits: number;
  readonly usualNames: string[];

  /** `boards`: a search for each value of `param`. The first finds the rule, and the others only their own sizes. */
  constructor(
    readonly samples: readonly Sample[],
    private readonly rarestRule: number,
    readonly mostDigests: number,
    private readonly boards: readonly (readonly [string, ListSearch])[],
    private readonly param: string | undefined,
    likeliest: NonNullable<ListSearch['likeliest']>,
  ) {
    // The sources just past the limit still get the commonest ways.
    this.rarest = rarestRule + 1;
    this.roundBits = likeliest.roundBits;
    this.usualNames = usualNames(likeliest.set, samples.some(hasRows));
  }

  get tried(): number {
    return this.boards.reduce((sum, [, search]) => sum + search.tried, 0);
  }

  *match(digests: SharedDigests, rarity: number): Pausing<Draft[]> {
    const search = this.boards[0]?.[1];
    if (!search || (yield* search.within(digests, Math.max(0, this.rarestRule - rarity))).length === 0) return [];
    // These are likely the right digests, so the rarer ways are tried too: one may fit better, or be a rival.
    const byValue: [string, ListFit[]][] = [];
    for (const [value, each] of this.boards) byValue.push([value, yield* each.within(digests, EVERY_WAY)]);
    return nearestFirst(byValue[0]?.[1] ?? []).map((fit) => this.withSizes(fit, byValue));
  }

  confirm(recipes: readonly Recipe[]): Confirmed | undefined {
    return confirmRules(this.samples, recipes);
  }

  /** The rule for just those boards whose size the rounds have shown. Any other is left unchecked, and not accused. */
  private withSizes(fit: ListFit, byValue: readonly (readonly [string, ListFit[]])[]): Draft {
    const { draft } = fit;
    const { items } = draft.arrangement;
    if (!this.param || !('size' in items) || typeof items.size !== 'number') return draft;
    const known = byValue.flatMap(([value, fits], at) => {
      const alike = at === 0 ? [fit] : fits.filter((other) => butForSize(other) === butForSize(fit));
      const [size, ...others] = alike.map(sizeOf).filter((each) => typeof each === 'number');
      return size && others.length === 0 ? [[value, size] as const] : [];
    });
    const size = { param: this.param, values: Object.fromEntries(known) };
    return { ...draft, arrangement: { ...draft.arrangement, items: { ...items, size } } };
  }
}

/** For rounds that each give a list: a deck, a draw of numbers, mines, dice, reels, a path or a tower's rows. */
export function listMatchers(all: readonly Sample[]): Matcher[] {
  const { samples, rounds } = listsAmong(all);
  const param = sharedParams(rounds).find(
    (name) => BOARD_PARAM.test(name) && rounds.every(({ params }) => /^[\w .-]{1,40}$/.test(String(params?.[name]))),
  );
  const inRows = samples.some(hasRows);
  return PASSES.flatMap(({ rarestRule, mostDigests }) => {
    const boards = byBoard(rounds, param).map(([value, own]) => [value, new ListSearch(own, inRows)] as const);
    const likeliest = boards[0]?.[1].likeliest;
    return likeliest ? new ListMatcher(samples, rarestRule, mostDigests, boards, param, likeliest) : [];
  });
}
