import { connect, randomHex } from './connection.js';
import { render } from './rummy-view.js';
import { busy, byId, onClick } from './view.js';

let game;
let hand;
let botHasMoved = () => {};

const MESSAGES = {
  'game-created'(message) {
    [game, hand] = [{ ...message, won: 0 }, undefined];
    // The player's seed is made only now, so the house had committed before it existed.
    byId('seed').value = randomHex(12);
  },
  'seed-accepted': ({ clientSeed }) => Object.assign(game, { clientSeed }),
  'hand-dealt'({ nonce, dealer, hand: cards, upcard, stockCount }) {
    hand = { nonce, dealer, cards, pile: [upcard], stockCount, turns: 0, step: dealer === 'bot' ? 'draw' : 'bot' };
  },
  'card-drawn'({ from, card, stockCount }) {
    const mustKeep = from === 'discard' ? hand.pile.pop() : undefined;
    Object.assign(hand, { cards: [...hand.cards, card], drawn: card, mustKeep, stockCount, step: 'discard' });
  },
  'card-discarded'({ card }) {
    hand.pile.push(card);
    hand.turns++;
    Object.assign(hand, { cards: hand.cards.filter((held) => held !== card), drawn: undefined, step: 'bot' });
  },
  'bot-moved'({ discard, stockCount }) {
    hand.pile.push(discard);
    Object.assign(hand, { stockCount, step: 'draw' });
  },
  'hand-over'({ winner, summary }) {
    if (winner === 'player') game.won++;
    Object.assign(hand, { summary, step: 'over' });
  },
  'game-over': ({ serverSeed }) => Object.assign(game, { serverSeed, over: true }),
};

render();
const send = await connect('rummy', (message) => {
  if (message.type === 'error') return byId('status').replaceChildren(message.error);
  MESSAGES[message.type](message);
  render(game, hand);
  if (hand?.step !== 'bot') botHasMoved();
});

/** Where the house can push, the bot's move comes after the reply. The table stays busy until it has. */
async function move(action, details) {
  await send(action, { gameId: game.gameId, ...details });
  if (hand?.step !== 'bot') return;
  await new Promise((resolve) => {
    botHasMoved = resolve;
  });
}

onClick('new-game', () => send('new-game', {}));
onClick('deal', async () => {
  if (game.clientSeed === undefined) await move('set-client-seed', { clientSeed: byId('seed').value });
  if (game.clientSeed !== undefined) await move('deal');
});
onClick('draw-stock', () => move('draw', { from: 'stock' }));
onClick('draw-discard', () => move('draw', { from: 'discard' }));
onClick('held', ({ target }) => {
  const button = target.closest('button:enabled');
  return button && move('discard', { card: button.discards });
});
onClick('knock', () => move('knock'));
onClick('finish', () => move('finish'));
await busy(() => {});
