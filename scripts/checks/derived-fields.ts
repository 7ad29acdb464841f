// How often the page's reader marks an honest round for a field beside its result, and how often it marks a rigged one.
// Usage: npx tsx scripts/checks/derived-fields.ts [VISITS]
import { createHash } from 'node:crypto';
import type { StatedRound } from '../../core/model/reading';
import { Journal } from '../../core/read/traffic/journal';
import { Traffic } from '../../core/read/traffic/traffic';

const ORIGIN = 'https://derived.test';
const HONEST_ROUNDS = 150;
const REDS = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36];

let drawn = 0;
const random = (): number => createHash('sha256').update(String(drawn++)).digest().readUInt32BE() / 2 ** 32;
const below = (count: number): number => Math.floor(random() * count);
const anyOf = <T>(...items: T[]): T => items[below(items.length)] as T;
const cents = (value: number): number => Math.floor(value * 100) / 100;

/** A player's habit: the value is chosen again in no round, in few, in many or in all. */
function habit<T>(choose: () => T): () => T {
  const rate = anyOf(0, 0.02, 0.05, 0.2, 1);
  let value = choose();
  return (): T => {
    if (random() < rate) value = choose();
    return value;
  };
}

/** `shift`: 0.5 where the fields beside the result are to be those of another result. */
type Bet = (amount: number, float: number, shift: number) => [request: object, answer: object];

const roll = (float: number): number => cents((float % 1) * 100);
const pocket = (float: number, count = 37): number => Math.floor((float % 1) * count);
const colour = (number: number): string => (number === 0 ? 'green' : REDS.includes(number) ? 'red' : 'black');
const settled = (isWon: boolean, amount: number, times: number): object => ({
  status: isWon ? 'won' : 'lost',
  ok: Number(isWon),
  multiplier: isWon ? times : 0,
  returned: isWon ? cents(amount * times) : 0,
});

const coin = (isByChoice: boolean) => (): Bet => {
  const backed = habit(() => anyOf('heads', 'tails'));
  return (amount, float, shift) => {
    const side = backed();
    const result = roll(float + shift) < 49 === (!isByChoice || side === 'heads') ? 'heads' : 'tails';
    return [{ side }, { roll: roll(float), result, ...settled(result === side, amount, 2) }];
  };
};

const dice = (isSent: boolean) => (): Bet => {
  const [targets, overs] = [habit(() => anyOf(50, 49.5, 51, 55, 5 + below(90))), habit(() => random() < 0.5)];
  return (amount, float, shift) => {
    const [target, over, shown] = [targets(), isSent && overs(), roll(float + shift)];
    const beside = { target, distance: cents(Math.abs(shown - target)), away: cents(over ? 200 - shown : 100 + shown) };
    const answer = { roll: roll(float), ...settled(shown < target !== over, amount, cents(99 / target)) };
    return isSent
      ? [
          { target, over },
          { ...answer, ...beside },
        ]
      : [{}, { ...answer, target }];
  };
};

const roulette = (hasFloat: boolean) => (): Bet => {
  const [picks, isSeveral] = [habit(() => below(37)), random() < 0.5];
  return (amount, float, shift) => {
    const [pick, number] = [picks(), pocket(float + shift)];
    const isWon = number === pick || (isSeveral && number > 0 && number < 19);
    const result = hasFloat ? { roll: float.toFixed(6), sector: number } : { pocket: pocket(float) };
    const request = isSeveral ? { bets: [{ on: 'low' }, { on: pick }] } : { bet: pick };
    return [
      request,
      { ...result, colour: colour(number), dozen: Math.ceil(number / 12), ...settled(isWon, amount, 2) },
    ];
  };
};

const SITES: Record<string, () => Bet> = {
  'side of a roll': coin(false),
  'side that is yours on a low roll': coin(true),
  'won or lost, by target': dice(true),
  'the same, target set elsewhere': dice(false),
  'colour of a pocket': roulette(false),
  'pocket and colour of a float': roulette(true),
  'remainder of a roll': () => (_, float, shift) => {
    const sector = (pocket(float, 1e6) + 10 * shift) % 15;
    return [{}, { roll: pocket(float, 1e6), sector, colour: sector === 0 ? 'green' : sector < 8 ? 'red' : 'black' }];
  },
  'segment and multiplier of a wheel': () => {
    const [sizes, table] = [habit(() => anyOf(10, 30, 50)), Array.from({ length: 50 }, () => anyOf(0, 0, 1.2, 1.5, 3))];
    return (amount, float, shift) => {
      const segments = sizes();
      const segmentIndex = pocket(float + shift, segments);
      const multiplier = table[segmentIndex] ?? 0;
      return [{ segments }, { roll: float.toFixed(6), segmentIndex, multiplier, returned: cents(amount * multiplier) }];
    };
  },
  'item of a case, in any order': () => {
    const newCase = (): { id: string; odds: number[] } => ({
      id: `case-${below(1e9)}`,
      odds: Array.from({ length: 4 + below(12) }, () => random() ** 3),
    });
    const all = [newCase(), newCase()];
    const [cases, hasIndex] = [habit(() => anyOf(...all)), random() < 0.5];
    return (_, float, shift) => {
      const { id, odds } = cases();
      const sumTo = (end: number): number => odds.slice(0, end).reduce((sum, each) => sum + each, 0);
      const index = odds.findIndex((_each, at) => sumTo(at + 1) > ((float + shift) % 1) * sumTo(odds.length));
      const share = odds[index] ?? 1;
      const item = {
        ...(hasIndex ? { index } : { name: `Item ${index}` }),
        worth: cents(1 / (share + 0.001)),
        rarity: share > 0.3 ? 'common' : share > 0.05 ? 'rare' : 'epic',
      };
      return [{ id }, { roll: pocket(float, 1e5), item }];
    };
  },
  'multiplier of a float, times the stake': () => (amount, float, shift) => {
    const multiplier = Math.max(1, cents(0.99 / (1.000001 - ((float + shift) % 1))));
    return [{ requestId: below(1e12) }, { roll: roll(float), multiplier, returned: cents(amount * multiplier) }];
  },
  'a streak, a rare bonus and timings': () => {
    let streak = 0;
    return (amount, float, shift) => {
      const isWon = roll(float + shift) < 50;
      streak = isWon ? streak + 1 : 0;
      const beside = { streak, took: 5 + below(90), frames: 200 + below(50), level: 1 + below(3) };
      return [{}, { roll: roll(float), ...settled(isWon, amount, random() < 0.02 ? 10 : 2), ...beside }];
    };
  },
};

/** The rounds of one visit as they are read. With `isRigged`, the last is rigged. */
function visit(bet: Bet, count: number, isRigged: boolean): StatedRound[] {
  const rounds: StatedRound[] = [];
  const journal = new Journal({
    now: () => 0,
    url: () => ORIGIN,
    send: ({ statements }) => rounds.push(...statements.flatMap((statement) => statement.rounds ?? [])),
  });
  const traffic = new Traffic(journal, [], ORIGIN);
  const stakes = habit(() => anyOf(1, 2, 2.1, 10, 13.37));
  for (let nonce = 0; nonce < count; nonce++) {
    const amount = stakes();
    const [request, answer] = bet(amount, random(), isRigged && nonce === count - 1 ? 0.5 : 0);
    const message = { id: String(nonce), url: `${ORIGIN}/api/bet` };
    traffic.take({ ...message, kind: 'request', detail: 'POST', text: JSON.stringify({ amount, ...request }) });
    traffic.take({ ...message, kind: 'reply', detail: '', text: JSON.stringify({ ...answer, nonce }) });
  }
  return rounds;
}

const visits = Number(process.argv[2] ?? 100);
const isAlert = (round?: StatedRound): boolean => round?.also === 'unsure' || round?.also === 'parted';
console.log(`Of ${visits} visits each, those in which a round is marked. Honest ones have ${HONEST_ROUNDS} rounds.`);
const rows = Object.entries(SITES).map(([name, site]) => {
  const play = (count: number, isRigged: boolean): StatedRound[][] =>
    Array.from({ length: visits }, () => visit(site(), count, isRigged));
  const honest = play(HONEST_ROUNDS, false);
  const caught = (count: number): number => play(count + 1, true).filter((rounds) => isAlert(rounds.at(-1))).length;
  const row = {
    'false alert': honest.filter((rounds) => rounds.some(isAlert)).length,
    'second draw': honest.filter((rounds) => rounds.some(({ otherDraw }) => otherDraw)).length,
    'rigged after 25': caught(25),
    'after 100': caught(100),
  };
  return [name, row];
});
console.table(Object.fromEntries(rows));
