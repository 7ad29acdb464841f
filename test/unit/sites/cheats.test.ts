import { expect, test } from 'vitest';
import { CHEATS, gamesOf } from '../../sites/cheats';
import { hasRounds, isAlert, LIMIT, summary, survey } from './survey';

const NAMES = Object.keys(CHEATS);

test.for(NAMES)('the cheat %s gives its finding', LIMIT, async (name) => {
  const { needs, code, verdict, orAlert, play } = CHEATS[name];
  // Each cheat starts at another game, so that a short run covers them all.
  const all = gamesOf(name);
  const games = all.map((_, at) => all[(at + NAMES.indexOf(name)) % all.length]);
  await survey(name, { games, count: 1 }, async (make, tally) => {
    const site = make({ plain: true, ...needs });
    await site.teach();
    const audits = await site.watch(() => play(site));
    const said = audits.map(summary).join('; ') || 'no series';
    const found = audits.find(({ findings }) => findings.some((finding) => finding.code === code));
    if (orAlert && found?.verdict !== verdict && audits.some(isAlert)) tally('alert');
    else {
      tally(found?.verdict ?? 'missed');
      expect(found?.verdict, `no ${verdict} with ${code}: ${said}`).toBe(verdict);
    }
    // A broken promise is the fault of one pair, and the one before it was played honestly.
    if (verdict !== 'verified' && name !== 'replaced-next')
      expect(
        audits.filter(hasRounds).map((audit) => audit.verdict),
        said,
      ).not.toContain('verified');
  });
});
