const ROTATE = 'Open the game’s Fairness dialog and change the seed pair.';

const WHERE: ReadonlyMap<string, string> = new Map([
  ['suited', 'Finish the game, then open its fairness details, where the server seed is shown.'],
  ['stake', `${ROTATE} Then open one of your bets on the old pair: its fairness details hold the seed.`],
  ['shuffle', `${ROTATE} The old pair’s seed comes with the change.`],
  [
    'duel',
    'Rotate your seed in the fairness dialog, then open a past bet in your transactions: only that shows the seed.',
  ],
  ['housebets', 'Change the seed in this game’s fairness dialog. Each game has a pair of its own.'],
  ['liqd', 'Rotate the seed pair in the Provably Fair dialog. The old pair’s seed comes with the change.'],
  ['bcgame', 'Change your seeds in the Fairness dialog, then open a past bet’s details.'],
  ['cardentropy', 'The dealer reveals on the chain. Keep the page open, or look the request up under “Check a game”.'],
  ['pyth', 'The provider reveals on the chain. Keep the page open, or look the request up under “Check a game”.'],
]);

/** What the player must do for the site to reveal the seed. */
export function whereToReveal(operator: string | undefined): string {
  return (
    WHERE.get(operator ?? '') ??
    'Finish the game, or rotate the seed pair, then open the site’s fairness details so that the seed is shown.'
  );
}
