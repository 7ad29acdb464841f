import { card } from './card.js';
import { bestMelds, sorted } from './melds.js';
import { byId, element, showFacts } from './view.js';

const HANDS = Number(document.body.dataset.length);
const backs = (count) => Array.from({ length: count }, () => card());

function status(game, hand) {
  if (!game) return 'Make sets and runs, then knock. The fewest points left over wins.';
  if (game.over) return `Game over: you won ${game.won} of ${hand.nonce + 1}. Now ask Fair Witness.`;
  if (!hand) return 'The house has committed to its seed. Deal when you are ready.';
  return {
    bot: 'The bot is playing.',
    draw: `Draw from the stock or the discard pile${hand.turns > 0 ? ', or knock' : ''}.`,
    discard: 'Choose a card to discard.',
    over: hand.summary,
  }[hand.step];
}

function showHeld(hand) {
  const { melds, points } = bestMelds(hand?.cards ?? []);
  const button = (code) => {
    const made = element('button', { class: melds.flat().includes(code) ? 'held melded' : 'held' }, card(code));
    made.disabled = hand.step !== 'discard' || code === hand.mustKeep;
    made.discards = code;
    return made;
  };
  const kept = hand && sorted(hand.cards).filter((code) => code !== hand.drawn);
  byId('player').replaceChildren(...(kept?.map(button) ?? backs(10)));
  byId('drawn').replaceChildren(...(hand?.drawn ? [button(hand.drawn)] : []));
  byId('points').textContent = hand ? `${points} points outside sets and runs` : '';
}

function showPiles(hand) {
  byId('stock-count').textContent = hand ? `${hand.stockCount} in the stock` : 'Stock';
  byId('draw-discard').replaceChildren(...(hand?.pile.slice(-1).map(card) ?? []));
  for (const id of ['draw-stock', 'draw-discard']) byId(id).disabled = hand?.step !== 'draw';
  for (const seat of ['bot', 'player']) byId(`${seat}-seat`).classList.toggle('dealing', hand?.dealer === seat);
}

export function render(game, hand) {
  const playing = Boolean(game) && !game.over;
  const between = playing && (!hand || hand.step === 'over');
  showFacts([
    ['Game ID', game?.gameId],
    ['Server seed hash', game?.serverSeedHash],
    ['Nonce', hand?.nonce],
    ['Server seed', game?.serverSeed],
  ]);
  showHeld(hand);
  showPiles(hand);
  byId('status').textContent = status(game, hand);
  byId('new-game').disabled = playing;
  byId('deal').disabled = !between || hand?.nonce === HANDS - 1;
  byId('knock').disabled = hand?.step !== 'draw' || hand.turns === 0;
  byId('finish').disabled = !between || !hand;
  byId('seed').readOnly = !playing || game.clientSeed !== undefined;
}

byId('bot').replaceChildren(...backs(10));
byId('draw-stock').replaceChildren(card());
