import { navigation } from '../navigation';
import { MODES, SYSTEMS } from './game';

export const TRANSPORTS = { fetch: 'JSON-RPC over fetch', socket: 'JSON-RPC over a WebSocket', wallet: 'A wallet' };

function select(name, label, options, chosen) {
  const items = Object.entries(options).map(
    ([value, text]) => `<option value="${value}"${value === chosen ? ' selected' : ''}>${text}</option>`,
  );
  return `<label for="${name}">${label}</label><select id="${name}" name="${name}">${items.join('')}</select>`;
}

export function chainPage(setup) {
  const data = Object.entries(setup).map(([name, value]) => `data-${name}="${value}"`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>On a chain · Practice table</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/table.css">
${setup.via === 'wallet' ? '<script type="module" src="/chain/wallet.js"></script>' : ''}
<script type="module" src="/chain/play.js"></script>
<body ${data.join(' ')}>
<header>
  <strong>Practice table</strong>
  ${navigation('chain/')}
  <span>No money, and nothing leaves this computer</span>
</header>
<main aria-busy="true">
  <section class="felt">
    <h1>Five cards from a chain</h1>
    <p id="status" role="status"></p>
    <div id="player" class="row"></div><p class="seat">You</p>
    <div class="moves"><button id="deal">Deal</button></div>
  </section>
  <aside>
    <form id="switch" class="panel ${setup.mode === 'honest' ? 'honest' : 'rigged'}" action="/chain/">
      <h2>Behind the curtain</h2>
      ${select('mode', 'The dealer is', MODES, setup.mode)}
      ${select('system', 'The contract follows', SYSTEMS, setup.system)}
      ${select('via', 'The page speaks through', TRANSPORTS, setup.via)}
    </form>
    <section class="panel"><h2>To look it up</h2><dl id="facts"></dl></section>
    <p class="tip">Click the Fair Witness button in the toolbar and enable this site before you play.</p>
  </aside>
</main>
</html>`;
}
