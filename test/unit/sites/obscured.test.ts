import { expect, test } from 'vitest';
import { CHEATS, gamesOf } from '../../sites/cheats';
import { playHonestly } from '../../sites/events';
import { ALL_GAMES } from '../../sites/games';
import { randomOf } from '../../sites/random';
import { hasRounds, LIMIT, summary, survey } from './survey';

/** A mismatch that can no longer be proved has not improved: only a pass counts as better. */
const merit = (audit) => ({ reproduced: 1, verified: 2 })[audit?.verdict] ?? 0;

const OBSCURE = {
  'renaming keys and verbs to nonsense': (random) => ({ nonsense: random.pick([0.15, 0.5, 1]) }),
  'making one value unreadable': (random, clear) => ({ unreadable: random.below(clear.wire.values) }),
};

async function expectNoBetter(clear, obscured, tally) {
  const before = await clear.browser.audits();
  for (const audit of (await obscured.browser.audits()).filter(hasRounds)) {
    tally(audit.verdict);
    const twins = before.filter(({ commitment }) => commitment === audit.commitment);
    const said = `${summary(audit)}, but in clear: ${twins.map(summary).join('; ') || 'no series'}`;
    expect(merit(audit), said).toBeLessThanOrEqual(Math.max(0, ...twins.map(merit)));
  }
}

test.for(Object.keys(OBSCURE))('%s neither helps nor accuses an honest site', LIMIT, async (way) => {
  await survey(`honest, ${way}`, { games: ALL_GAMES, count: 8 }, async (make, tally, number) => {
    const random = randomOf(`${way} ${number}`);
    const fixed = { plain: random.chance(0.6) };
    const clear = make(fixed);
    await playHonestly(clear);
    const obscured = make({ ...fixed, ...OBSCURE[way](random, clear) });
    await playHonestly(obscured);
    await expectNoBetter(clear, obscured, tally);
    expect(obscured.browser.accusations, JSON.stringify(obscured.browser.accusations)).toEqual([]);
  });
});

test.for(Object.keys(OBSCURE))('%s does not help a cheat', LIMIT, async (way) => {
  await survey(`cheating, ${way}`, { games: ALL_GAMES.toReversed(), count: 6 }, async (make, tally, number) => {
    const random = randomOf(`${way} ${number}`);
    const { game } = make({ plain: true }).style;
    const { needs, play } = CHEATS[random.pick(Object.keys(CHEATS).filter((cheat) => gamesOf(cheat).includes(game)))];
    const clear = make({ plain: true, ...needs });
    await clear.teach();
    const taught = clear.wire.values;
    play(clear);
    // The value that is spoilt is one of the dishonest series'.
    const change = OBSCURE[way](random, { wire: { values: clear.wire.values - taught } });
    if ('unreadable' in change) change.unreadable += taught;
    const obscured = make({ plain: true, ...needs, ...change });
    await obscured.teach();
    play(obscured);
    await expectNoBetter(clear, obscured, tally);
  });
});
