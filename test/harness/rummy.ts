// Plays rummy at the practice table, and holds the extension to the right verdicts. The demo does the same.
import { expect } from '@playwright/test';
import { strayCard } from '../../scripts/practice-table/modes/rigged-rummy';
import { playRummy } from '../../scripts/practice-table/player';

const SUITS = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };
const FACES = { A: 'ace', J: 'jack', Q: 'queen', K: 'king' };
const MOST_HONEST_GAMES = 3;
const PATIENCE = { timeout: 30_000 };

/** The rigged modes, each with the part of the popup in which its stray card belongs. */
export const STRAY_AMONG = { 'swapped-card': 'own', 'rigged-draw': 'drawn' };

const nameOf = (card) => `${FACES[card[0]] ?? card.slice(0, -1)} of ${SUITS[card.at(-1)]}`;

/** Plays a game, and waits until the store and the toolbar give it one of these verdicts. */
async function playTo(extension, page, verdicts) {
  const seeds = await playRummy(page);
  let verdict = null;
  await expect(async () => {
    const entries = await extension.storedEntries(page.url());
    const { audit } = entries.find((entry) => entry.audit.serverSeed === seeds.serverSeed) ?? {};
    verdict = audit?.verdict;
    expect(verdicts, JSON.stringify(audit?.findings)).toContain(verdict);
    expect(await extension.tooltip(page)).toMatch(new RegExp(`^${verdict}`, 'i'));
  }).toPass({ ...PATIENCE, intervals: [100, 250] });
  return { ...seeds, verdict };
}

/** On a new site, the first game is only Reproduced, because the way of dealing is learned from it. */
export async function playUntilVerified(extension, page, afterEach = async (_number) => {}) {
  for (let number = 1; number <= MOST_HONEST_GAMES; number++) {
    const allowed = [number < MOST_HONEST_GAMES && 'reproduced', number > 1 && 'verified'].filter(Boolean);
    const { verdict } = await playTo(extension, page, allowed);
    await afterEach(number);
    if (verdict === 'verified') return;
  }
}

/** Plays a rigged game to Mismatch, with the stray card marked and no other. Returns the open popup and the card's name. */
export async function playRigged(extension, page, mode) {
  const { serverSeed, clientSeed } = await playTo(extension, page, ['mismatch']);
  const stray = nameOf(strayCard(mode, serverSeed, clientSeed));
  const popup = await extension.openPopup(page);
  const marked = popup.locator(`[data-cards="${STRAY_AMONG[mode]}"] .card.differs`);
  await expect(marked).toHaveAttribute('aria-label', new RegExp(`^${stray}`), PATIENCE);
  await expect(popup.locator('[data-cards] .card.differs')).toHaveCount(1);
  return { popup, stray };
}
