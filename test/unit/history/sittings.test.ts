import { expect, test } from 'vitest';
import { linesOf, sittingLineAt } from '../../../core/ui/app/list/lines';
import { sittingCounts, sittingTitle } from '../../../core/ui/sentences/sittings';
import { foldSittings, isSitting } from '../../../core/ui/sittings';

const MINUTE = 60_000;
const tally = (matched) => ({ matched, mismatched: 0, unchecked: 0 });
const UNPLAYED = { rounds: tally(0), verdict: 'waiting' };
const times = (count, row = {}) => Array(count).fill(row);

/** Rows in the order of play, each `after` the last, as the store lists them: newest first. */
function played(...rows) {
  let created = 1_790_000_000_000;
  const bet = { source: 'captured', origin: 'https://a.test', verdict: 'verified', rounds: tally(1), cardsSeen: 0 };
  return rows
    .flat()
    .map(({ after = 3000, ...row }, index) => {
      created += after;
      return { ...bet, id: `s${index}`, created, ...row };
    })
    .reverse();
}

const sizes = (rows) => foldSittings(rows).map((item) => (isSitting(item) ? item.series.length : 1));

test.each([
  ['hundreds of bets', [times(300)], [300]],
  ['four bets', [times(4)], [1, 1, 1, 1]],
  ['a long pause', [times(5), { after: 31 * MINUTE }, times(6)], [7, 5]],
  ['a short pause', [times(5), { after: 29 * MINUTE }, times(6)], [12]],
  ['the hash for the next bet', [times(9), UNPLAYED], [1, 9]],
  ['a hash passed over at a reload', [times(3), UNPLAYED, times(3)], [7]],
  ['hashes with no bets', [times(6, UNPLAYED), {}], times(7, 1)],
  ['a seed pair between', [times(5), { rounds: tally(2) }, times(6)], [6, 1, 5]],
  ['two sites in turn', times(6, [{}, { origin: 'https://b.test' }]), [6, 6]],
  ['restored and witnessed bets', [times(5, { source: 'restored' }), times(6)], [6, 5]],
  ['rounds of no site', [times(6, { origin: undefined })], times(6, 1)],
  ['games of euchre', [times(40, { game: 'euchre', cardsSeen: 5 })], times(40, 1)],
  ['games of hearts whose cards went unread', [times(40, { game: 'hearts' })], times(40, 1)],
  ['unnamed games of a whole deck', [times(40, { cardsSeen: 52 })], times(40, 1)],
  ['slow unnamed card games', [times(40, { cardsSeen: 10, after: 6 * MINUTE })], times(40, 1)],
  ['a few hands of blackjack', [times(8, { game: 'blackjack', cardsSeen: 5 })], times(8, 1)],
  ['an evening of blackjack', [times(200, { game: 'blackjack', cardsSeen: 5 })], [200]],
  ['a card game among bets', [times(5), { cardsSeen: 10 }, times(5)], [5, 1, 5]],
])('%s', (_, rows, expected) => {
  expect(sizes(played(...rows))).toEqual(expected);
});

const ALERT = { verdict: 'incomplete', alert: true };
const MIXED = played(times(3), { verdict: 'mismatch', alert: true, unseen: true }, ALERT, UNPLAYED, times(1200));

test('a sitting takes the worst verdict, and keeps an alert that a waiting series outranks', () => {
  const [sitting] = foldSittings(MIXED);
  expect(sitting).toMatchObject({ verdict: 'mismatch', alerts: 1, unseen: true });
  expect(sittingTitle(sitting)).toBe('A sitting of 1,205 bets');
  expect(sittingCounts(sitting)).toBe('1 Mismatch, 1 Waiting, 1 Incomplete, 1,203 Verified; 1 alert');
  expect(foldSittings(played(ALERT, UNPLAYED, times(5)))).toMatchObject([{ verdict: 'waiting', alerts: 1 }]);
});

test('an open sitting lists its mismatch and its alert first', () => {
  const lines = linesOf(foldSittings(MIXED), MIXED, new Set(['s900']));
  expect(lines.slice(1, 5).map(({ id }) => id)).toEqual(['s3', 's4', 's5', 's1205']);
  expect(sittingLineAt(lines, 700).index).toBe(0);
});

test('a filter never makes a sitting look better, and a few matches have their own lines', () => {
  const only = (wanted) =>
    linesOf(
      foldSittings(MIXED),
      MIXED.filter(({ verdict }) => verdict === wanted),
      new Set(),
    );
  expect(only('verified')).toMatchObject([{ sitting: { verdict: 'mismatch' }, shown: { length: 1203 } }]);
  expect(only('mismatch')).toMatchObject([{ id: 's3' }]);
  expect(only('reproduced')).toEqual([]);
});
