import { connect, randomHex } from './connection.js';
import { busy, byId, element, onClick, showFacts } from './view.js';

let turns = 0;

function showPair(pair) {
  showFacts([
    ['Scheme', pair.scheme],
    ['Active server seed hash', pair.serverSeedHash],
    ['Active client seed', pair.clientSeed],
    ['Next server seed hash', pair.nextServerSeedHash],
    ['Previous server seed', pair.previous?.serverSeed ?? pair.revealedServerSeed],
  ]);
  byId('seed').value = randomHex(12);
  byId('spins').replaceChildren();
  byId('status').textContent =
    pair.type === 'rotated'
      ? 'The old seed is revealed, and a new pair is in play.'
      : 'Rotate to play on a seed of your own, and again to reveal the house’s.';
}

function showSpin({ result, colour, won }) {
  byId('rim').style.rotate = `${++turns * 410}deg`;
  byId('ball').textContent = result;
  byId('ball').className = colour;
  byId('status').textContent = won ? 'You win.' : 'The house wins.';
  byId('spins').prepend(element('li', { class: colour }, result));
  byId('spins').children[12]?.remove();
}

const send = await connect('roulette', (message) => {
  if (message.type === 'seeds' || message.type === 'rotated') showPair(message);
  if (message.type === 'bet-settled') showSpin(message);
  if (message.type === 'error') byId('status').textContent = message.error;
});
const bet = (colour) => send('bet', { colour });

onClick('red', () => bet('red'));
onClick('black', () => bet('black'));
onClick('both', () => Promise.all([bet('red'), bet('black')]));
onClick('rotate', () => send('rotate', { clientSeed: byId('seed').value }));
await busy(() => send('seeds'));
