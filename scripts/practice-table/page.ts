import { HANDS } from './dealer';
import { MODES } from './modes';
import { TRANSPORTS } from './transports';

const KINDS = { honest: 'Honest', rigged: 'Rigged', twin: 'Honest, but looks odd' };

const option = (value, label, chosen) =>
  `<option value="${value}"${value === chosen ? ' selected' : ''}>${label}</option>`;

function modeOptions({ game, id }) {
  const groups = Object.entries(KINDS).map(([kind, label]) => {
    const modes = MODES.filter((mode) => mode.game === game && mode.kind === kind);
    return `<optgroup label="${label}">${modes.map((mode) => option(mode.id, mode.title, id)).join('')}</optgroup>`;
  });
  return groups.join('');
}

const GAMES = {
  cards: {
    title: 'Five-card showdown',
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
  const { title, felt, buttons, seedLabel } = GAMES[mode.game];
  const link = (game, label) => `<a href="/${game}"${game === mode.game ? ' aria-current="page"' : ''}>${label}</a>`;
  const field = `<label for="seed">${seedLabel}</label><input id="seed" autocomplete="off" spellcheck="false">`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Practice table</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/table.css">
<script type="module" src="/${mode.game}.js"></script>
<body data-sends="${mode.sendsSeed}" data-length="${HANDS}">
<header>
  <strong>Practice table</strong>
  <nav>${link('cards', 'Showdown')}${link('roulette', 'Roulette')}${link('chain/', 'On a chain')}</nav>
  <span>No money, and nothing leaves this computer</span>
</header>
<main aria-busy="true">
  <section class="felt">
    <h1>${title}</h1>
    ${felt}
    <div class="moves">${buttons}</div>
  </section>
  <aside>
    <form id="switch" class="panel ${mode.kind}" action="/${mode.game}">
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
