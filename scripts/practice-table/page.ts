import { HANDS } from './dealer';
import { MODES } from './modes';
import { navigation } from './navigation';
import { RUMMY_HANDS } from './rummy-dealer';
import { TRANSPORTS } from './transports';

const KINDS = { honest: 'Honest', rigged: 'Rigged', twin: 'Honest, but looks odd' };

const option = (value, label, chosen) =>
  `<option value="${value}"${value === chosen ? ' selected' : ''}>${label}</option>`;

function modeOptions({ game, id }) {
  const groups = Object.entries(KINDS).map(([kind, label]) => {
    const modes = MODES.filter((mode) => mode.game === game && mode.kind === kind);
    if (modes.length === 0) return '';
    return `<optgroup label="${label}">${modes.map((mode) => option(mode.id, mode.title, id)).join('')}</optgroup>`;
  });
  return groups.join('');
}

const GAMES = {
  rummy: {
    title: 'Rummy',
    hands: RUMMY_HANDS,
    styles: ['rummy'],
    felt: `<p id="bot-seat" class="seat">The bot</p><div id="bot" class="row" role="group" aria-label="The bot’s hand"></div>
      <div class="piles">
        <div role="group" aria-label="Stock">
          <button id="draw-stock" aria-label="Draw from the stock"></button><span id="stock-count"></span>
        </div>
        <div role="group" aria-label="Discard pile"><button id="draw-discard" title="Take the top discard"></button><span>Discard pile</span></div>
      </div>
      <p id="status" role="status"></p>
      <div id="held">
        <div id="player" role="group" aria-label="Your hand"></div><div id="drawn" role="group" aria-label="Drawn card"></div>
      </div>
      <p id="player-seat" class="seat">You</p><p id="points"></p>`,
    buttons: `<button id="new-game">New game</button><button id="deal">Deal</button><button id="knock">Knock</button>
      <button id="finish">Reveal the seed</button>`,
    seedLabel: 'Client seed',
  },
  cards: {
    title: 'Five-card showdown',
    hands: HANDS,
    felt: `<p class="seat">The house</p><div id="house" class="row"></div>
      <p id="status" role="status"></p>
      <div id="player" class="row"></div><p class="seat">You</p>`,
    buttons: `<button id="new-game">New game</button><button id="deal">Deal</button><button id="finish">Reveal the seed</button>`,
    seedLabel: 'Client seed',
  },
  roulette: {
    title: 'Roulette',
    felt: `<div class="wheel"><div id="rim"></div><div id="ball"></div></div>
      <p id="status" role="status"></p><ol id="spins" aria-label="Recent spins"></ol>`,
    buttons: `<button id="red">Bet on red</button><button id="black">Bet on black</button>
      <button id="both">Bet on both</button><button id="rotate">Rotate the seeds</button>`,
    seedLabel: 'New client seed',
  },
};

export function page(mode, via: string) {
  const { title, hands = '', styles = [], felt, buttons, seedLabel } = GAMES[mode.game];
  const field = `<label for="seed">${seedLabel}</label><input id="seed" autocomplete="off" spellcheck="false">`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Practice table</title>
<link rel="icon" href="data:,">
${['table', ...styles].map((name) => `<link rel="stylesheet" href="/${name}.css">`).join('')}
<script type="module" src="/${mode.game}.js"></script>
<body data-sends="${mode.sendsSeed}" data-length="${hands}">
<header>
  <strong>Practice table</strong>
  ${navigation(mode.game)}
  <span>No money, and nothing leaves this computer</span>
</header>
<main aria-busy="true">
  <section class="felt">
    <h1>${title}</h1>
    ${felt}
    <div class="moves">${buttons}</div>
  </section>
  <aside>
    <form id="switch" class="panel ${mode.kind}" action="/${mode.game}" autocomplete="off">
      <h2>Behind the curtain</h2>
      <label for="mode">The house is</label><select id="mode" name="mode">${modeOptions(mode)}</select>
      <p>${mode.story}</p>
      <label for="via">It speaks through</label>
      <select id="via" name="via">${Object.entries(TRANSPORTS)
        .map(([id, label]) => option(id, label, via))
        .join('')}</select>
    </form>
    <section class="panel">
      <h2>Provably fair</h2>
      <dl id="facts"></dl>
      ${mode.sendsSeed === 'never' ? '' : field}
    </section>
    <p class="tip">Click the Fair Witness button in the toolbar and enable this site before you play.</p>
  </aside>
</main>
</html>`;
}
