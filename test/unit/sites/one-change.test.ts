import { expect, test } from 'vitest';
import { rigOne } from '../../sites/cheats';
import { ALL_GAMES, DRAWING_GAMES } from '../../sites/games';
import { isAlert, isPass, LIMIT, summary, survey } from './survey';

test.for([
  ['result or dealt card', 'dealt', ALL_GAMES],
  ['drawn card', 'drawn', DRAWING_GAMES],
])('changing one %s never leaves a pass, and goes on the badge', LIMIT, async ([, rig, games]) => {
  await survey(`one ${rig}`, { games, count: games.length }, async (make, tally) => {
    const site = make({ plain: true });
    await site.teach();
    const change = rigOne(site, rig);
    const audit = await site.auditOf(site.past.at(-1));
    const said = `${summary(audit)}, for ${JSON.stringify(change)}`;
    expect(audit, said).toBeDefined();
    tally(isAlert(audit) && audit.verdict !== 'mismatch' ? 'alert' : audit.verdict);
    expect(isPass(audit), `passed: ${said}`).toBe(false);
    const accused = audit.verdict === 'mismatch' && audit.findings.some(({ code }) => code === 'outcome-mismatch');
    expect(accused || isAlert(audit), `not flagged: ${said}`).toBe(true);
    expect((await site.browser.toolbar()).badge).not.toBe('');
  });
});
