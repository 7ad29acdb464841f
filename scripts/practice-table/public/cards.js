import { card } from './card.js';
import { connect, randomHex } from './connection.js';
import { busy, byId, onClick, showFacts } from './view.js';

const { sends, length } = document.body.dataset;
const field = byId('seed');

let game;
let shownHand = null;

function showHand(hand) {
  if (hand === shownHand) return;
  shownHand = hand;
  const cards = hand?.deck ?? hand?.cards ?? [];
  const five = (from) => [0, 1, 2, 3, 4].map((at) => card(cards[from + at]));
  byId('player').replaceChildren(...five(0));
  byId('house').replaceChildren(...five(5));
}

function status() {
  if (!game) return `Best of ${length}. Start a game, and the house commits to its seed.`;
  const won = game.hands.filter(({ winner }) => winner === 'player').length;
  if (game.over) return `Game over: you won ${won} of ${game.hands.length}. Now ask Fair Witness.`;
  return game.hands.at(-1)?.summary ?? 'Deal when you are ready.';
}

function render() {
  const playing = game && !game.over;
  showHand(game?.hands.at(-1));
  showFacts([
    ['Game ID', game?.gameId],
    ['Table ID', game?.tableId],
    ['Scheme', game?.scheme],
    ...(game?.serverSeedHash ? [game.serverSeedHash] : (game?.commitments ?? [])).map((hash) => [
      'Server seed hash',
      hash,
    ]),
    ['Client seed', field ? undefined : game?.clientSeed],
    ['Nonce', game?.hands.at(-1)?.nonce],
    ['Server seed', game?.serverSeed],
  ]);
  byId('status').textContent = status();
  byId('new-game').disabled = Boolean(playing);
  byId('deal').disabled = !playing || game.hands.length === Number(length);
  byId('finish').disabled = !playing || game.hands.length === 0;
  if (!field) return;
  field.value = game?.clientSeed ?? field.value;
  field.readOnly = !playing || game.clientSeed !== undefined;
}

const ids = () => ({ gameId: game.gameId, tableId: game.tableId });

function receive({ type, ...message }) {
  if (type === 'error') return byId('status').replaceChildren(message.error);
  if (type === 'history' || type === 'stock-reshuffled') return;
  if (type === 'game-created' || type === 'game-state') game = { hands: [] };
  if (type === 'hand-dealt') game.hands[message.nonce] ??= message;
  if (type === 'game-over') game.over = true;
  Object.assign(game, message);
  // The player's seed is made only now, so the house had committed before it existed.
  if (type === 'game-created' && field) field.value = randomHex(12);
  history.replaceState(null, '', game.over ? location.search : `#${game.gameId ?? game.tableId}`);
  render();
}

render();
const send = await connect('cards', receive);

onClick('new-game', () => send('new-game', sends === 'first' ? { clientSeed: randomHex(12) } : {}));
onClick('deal', async () => {
  if (field && game.clientSeed === undefined) {
    await send('set-client-seed', { ...ids(), clientSeed: field.value });
    if (game.clientSeed === undefined) return;
  }
  await send('deal', ids());
});
onClick('finish', () => send('finish', ids()));

const unfinished = location.hash.slice(1);
await busy(() => unfinished && send('resume', { [unfinished.startsWith('table') ? 'tableId' : 'gameId']: unfinished }));
