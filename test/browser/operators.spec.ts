import { expect, test } from '../harness';
import { Duel } from '../operators/duel';
import { HouseBets } from '../operators/housebets';
import { Liqd } from '../operators/liqd';
import { Shuffle } from '../operators/shuffle';
import { Stake } from '../operators/stake';
import { Visit } from '../operators/visit';

/** `first`: the verdict of a first honest pair. Stake's first nonce, and Shuffle's rule, are fits until they are settled. */
const SITES = [
  { Site: Stake, operator: 'stake', first: 'reproduced' },
  { Site: Shuffle, operator: 'shuffle', first: 'reproduced' },
  { Site: Duel, operator: 'duel', first: 'verified' },
  { Site: HouseBets, operator: 'housebets', first: 'verified' },
  { Site: Liqd, operator: 'liqd', first: 'verified' },
];

for (const { Site, operator, first } of SITES) {
  test.describe(operator, () => {
    let visit: Visit;
    test.beforeEach(async ({ extension }, { title }) => {
      visit = await Visit.begin(extension, new Site(`${operator} ${title}`));
    });

    test('honest pairs pass, beside strangers’ bets and history loaded again, and nothing private is kept', async () => {
      await visit.bets(3);
      await visit.site.strangers(visit.here);
      await visit.site.history(visit.here);
      await visit.bets(3);
      await visit.expectVerdict(await visit.retire('my own seed'), first, { operator, matched: 6 });

      await visit.bets(6);
      await visit.site.history(visit.here);
      const second = await visit.retire('another');
      await visit.site.history(visit.here);
      await visit.site.strangers(visit.here);
      expect((await visit.expectVerdict(second, 'verified', { matched: 6 })).findings).toEqual([]);
      await expect.poll(() => visit.extension.tooltip(visit.page)).toMatch(/^Verified/);
      await visit.expectNothingPrivate();
    });

    test('one altered result is a mismatch', async () => {
      if (first !== 'verified') await visit.learn();
      await visit.bets(3);
      visit.site.cheats.add('outcome');
      await visit.bets(4);
      const { findings } = await visit.expectVerdict(await visit.retire(), 'mismatch', { matched: 6 });
      expect(findings[0]).toMatchObject({ code: 'outcome-mismatch', round: 3 });
      await expect.poll(() => visit.extension.tooltip(visit.page)).toMatch(/^Mismatch/);
    });

    test('a swapped seed is a mismatch', async () => {
      // How Shuffle hashes its seeds is unconfirmed until one has opened its hash.
      if (operator === 'shuffle') await visit.learn();
      await visit.bets(2);
      visit.site.cheats.add('seed');
      await visit.expectVerdict(await visit.retire(), 'mismatch', { code: 'seed-mismatch' });
    });

    // Where the rotation's reply does not open our pair, it may have retired one that another device began.
    const level = ['stake', 'duel'].includes(operator) ? { level: 'incomplete', alert: true } : { level: 'mismatch' };
    test(`a promised hash that is replaced is ${level.alert ? 'an alert' : 'a mismatch'}`, async () => {
      await visit.bets(2);
      await visit.site.look(visit.here);
      visit.site.cheats.add('promise');
      await visit.retire();
      await expect
        .poll(() => visit.findings())
        .toContainEqual(expect.objectContaining({ code: 'commitment-changed', ...level }));
    });

    test('play on another device is a gap', async () => {
      await visit.bets(5);
      await visit.bets(3, { send: visit.elsewhere });
      await visit.bets(5);
      await visit.expectVerdict(await visit.retire(), 'incomplete', { code: 'nonce-gap', matched: 10 });
    });

    test('a rotation on another device, then play here, accuses nobody', async () => {
      if (first !== 'verified') await visit.learn();
      await visit.bets(4);
      const { pair } = visit.site;
      await visit.site.rotate(visit.elsewhere, 'from my phone');
      await visit.bets(4);
      await visit.retire();
      await visit.site.reveal(visit.here, pair);
      await visit.expectNoMismatch();
    });

    test('a rotation on another device, then one here, breaks no promise', async () => {
      await visit.bets(2);
      await visit.site.look(visit.here);
      await visit.site.rotate(visit.elsewhere, 'from my phone');
      // Only a bet's page gives Duel's seed, and only that seed shows that the promised pair did come.
      await visit.bets(1, { send: visit.elsewhere });
      await visit.retire();
      await visit.expectNoMismatch();
    });

    test('bets answered out of order pass', async () => {
      await visit.bets(2, { game: 'dice' });
      await visit.betsAnsweredBackwards(4, { game: 'dice' });
      await visit.bets(2, { game: 'dice' });
      await visit.expectVerdict(await visit.retire(), first, { matched: 8 });
    });

    test('a reload between bets, and between the moves of one, loses nothing', async () => {
      await visit.bets(2);
      await visit.reload();
      await visit.bets(2, { game: operator === 'stake' ? 'mines' : undefined, betweenMoves: () => visit.reload() });
      await visit.bets(2);
      await visit.expectVerdict(await visit.retire(), first, { matched: 6 });
    });
  });
}
