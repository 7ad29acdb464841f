import { expect, test } from 'vitest';
import { playHonestly } from '../../sites/events';
import { ALL_GAMES } from '../../sites/games';
import { LIMIT, summary, survey } from './survey';

test('an honest site is never a mismatch, even for a moment', LIMIT, async () => {
  await survey('honest', { games: ALL_GAMES, count: 32 }, async (make, tally) => {
    const site = make({ plain: false });
    await playHonestly(site);
    for (const { verdict } of await site.browser.audits()) tally(verdict);
    if (site.browser.alerts.length > 0) tally('sites with an alert');
    expect(site.browser.accusations, JSON.stringify(site.browser.accusations)).toEqual([]);
  });
});

test('a plainly spoken honest site is verified once it has been learned, and raises no alert', LIMIT, async () => {
  await survey('plain', { games: ALL_GAMES, count: 16 }, async (make, tally) => {
    const site = make({ plain: true });
    await site.teach();
    const audit = await site.auditOf(site.playSeries());
    tally(audit?.verdict ?? 'unseen');
    expect(audit?.verdict, summary(audit)).toBe('verified');
    const { accusations, alerts } = site.browser;
    expect([...accusations, ...alerts], JSON.stringify([accusations, alerts])).toEqual([]);
    expect(audit.rounds).toEqual({ matched: site.length, mismatched: 0, unchecked: 0 });
    expect((await site.browser.toolbar()).title).toMatch(/^Verified/);
  });
});
