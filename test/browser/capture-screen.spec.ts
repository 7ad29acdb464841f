import { expect, test } from '../harness';
import { cardName, deal, sha256 } from '../unit/read/deal';
import { watch } from './capture-page';

const [S, S2] = [sha256('one'), sha256('two')];
const [H, H2, H3] = [sha256(S), sha256(S2), sha256('three')];
const [D0, D1] = [deal(S, 'c', 0), deal(S, 'c', 1)];
const past = { ended: true, recap: true };
const short = (hash) => `${hash.slice(0, 8)}…${hash.slice(-6)}`;
const cards = (list, extra = '') =>
  list.map((card) => `<span class="card" role="img" aria-label="${cardName(card)}" ${extra}>x</span>`).join('');

async function show(extension, page, html) {
  await extension.serve('screen.test', () => `<!doctype html><body>${html}`);
  return watch(page, 'http://screen.test/');
}
const set = (page, id, html) =>
  page.evaluate(
    ([i, h]) => {
      document.getElementById(i).innerHTML = h;
    },
    [id, html],
  );

const PANELS = {
  terms: `<dl><dt>Commitment hash</dt><dd>${H}</dd><dt>Client seed</dt><dd>my-seed</dd><dt>Server seed</dt><dd><code>${S}</code> <button>Copy</button></dd></dl>`,
  'table rows': `<table><tr><th>Seed hash<td>${H}<tr><td>Client seed<td>my-seed<tr><td><b>Revealed seed</b><td>\n  ${S}\n</table>`,
  'table columns': `<table><tr><th>Client seed<th>Server seed<th>Server seed hash<tr><td>my-seed<td>${S}<td>${H}</table>`,
  fields: `<label for=a>Server Seed (Hashed)</label><p>Fixed before play</p><input id=a readonly value=${H}><label>Client Seed <input value=my-seed></label><input aria-label="Server seed" value=${S}>`,
  siblings: `<div class="my-2 last:mb-0"><div><span>Server seed <small>(hashed)</small></span><svg></svg></div><div><code>${H}</code></div></div><div><b>Client seed:</b> my-seed<br><b>Server seed</b>: ${S}</div>`,
  'one run of text': `<p>Commitment: ${H} · Client seed: my-seed · Server seed: <!-- -->${S}</p>`,
  lines: `<pre>Hash: ${H}\nClient seed: my-seed\nServer seed: ${S}</pre>`,
  'shortened values': `<p>Commitment: <span title="${H}">${short(H)}</span><p>Client seed: my-seed<p><span>Server seed</span><span>${S.slice(0, 10)}...</span><button data-copy="${S}">Copy</button>`,
  'groups of digits': `<h4>Commitment</h4><p>${H.match(/.{8}/g)
    .map((part) => `<span>${part}</span>`)
    .join(' ')}<h4>Client seed</h4><p>my-seed<h4>Server seed</h4><p>${S}`,
  'ids and attributes': `<div data-server-seed-hash=${H}><code id=clientSeed>my-seed</code><code data-testid=server-seed>${S}</code></div>`,
  'a shadow root': `<x-panel><template shadowrootmode=open><p>Commitment: ${H}<p>Client seed: my-seed</template></x-panel><p>Server seed: ${S}`,
  'a JSON script': `<script type="application/json">{"props":{"seedHash":"${H}","clientSeed":"my-seed","serverSeed":"${S}"}}</script>`,
};

for (const [form, html] of Object.entries(PANELS)) {
  test(`a panel of ${form}`, async ({ extension, page }) => {
    const { statements } = await show(extension, page, html);
    expect(await statements()).toEqual([{ commitment: H, clientSeed: 'my-seed', serverSeed: S }]);
  });
}

test('placeholders, prose and other hashes are not facts', async ({ extension, page }) => {
  const { statements } = await show(
    extension,
    page,
    `<dl><dt>Commitment<dd>${H}<dt>Server seed<dd>Wird später enthüllt<dt>Client seed<dd></dd></dl>
     <section><h3>Client seed</h3><p>Your browser generates its own random seed.</section>
     <h2>Shuffle v1, and why it was replaced</h2><p>Games that were dealt before the change used <b>shuffle v1</b>.</p>
     <p><span>Revealed seed:</span><span></span><span>table-17</span><footer>Build commit: ${H2} Password hash: ${H3}</footer>`,
  );
  expect(await statements()).toEqual([{ commitment: H }]);
});

test('previous, active and next pairs, and lists, are kept apart', async ({ extension, page }) => {
  const { statements } = await show(
    extension,
    page,
    `<div><h3>Active pair</h3><p>Server seed hash: ${H2}<p>Nonce: 4<h3>Next pair</h3><p>Server seed hash: ${H3}
     <h3>Previous pair</h3><p>Server seed: ${S}<p>Client seed: old1</div>
     <section><h2>Live bets</h2><ul><li>bob <p>Server seed: bob-seed-1<p>Seed hash: ${sha256('bob-seed-1')}</ul></section>`,
  );
  expect(await statements()).toEqual([
    { serverSeed: S, clientSeed: 'old1', ...past },
    { commitment: H2, nextCommitment: H3, counter: 4 },
    { serverSeed: 'bob-seed-1', foreign: true },
  ]);
});

test('a panel that changes one field at a time never mixes two games', async ({ extension, page }) => {
  const { statements } = await show(
    extension,
    page,
    `<p>Game ID: <b id=g>g1</b><p>Commitment: <b id=h>${H}</b><p>Server seed: <b id=s>${S}</b>`,
  );
  await set(page, 'h', H2);
  await set(page, 'g', 'g2');
  await set(page, 's', 'hidden');
  await set(page, 's', S2);
  const said = await statements();
  expect(said.filter(({ serverSeed }) => serverSeed)).toEqual([
    { gameId: 'g1', commitment: H, serverSeed: S },
    { gameId: 'g2', commitment: H2, serverSeed: S2 },
  ]);
  expect(said).not.toContainEqual({ gameId: 'g1', commitment: H2 });
});

test('a seed that is typed out is reported whole', async ({ extension, page }) => {
  const { statements } = await show(extension, page, `<p>Commitment: ${H}<p>Server seed: <b id=s></b>`);
  for (const length of [8, 20, 32, 64]) await set(page, 's', S.slice(0, length));
  expect(await statements()).toEqual([{ commitment: H }, { commitment: H, serverSeed: S }]);
});

test('a field set by script is read before the next request, and a typed one never', async ({ extension, page }) => {
  const { readings } = await show(
    extension,
    page,
    '<label>Commitment <input id=h></label><label>Client seed <input id=c></label><label>Server seed <input id=s></label>',
  );
  await page.fill('#c', 'draft');
  await page.fill('#s', S2);
  await page.evaluate((hash) => {
    document.getElementById('h').value = hash;
    return fetch('/deal', { method: 'POST', body: '{"clientSeed":"sent"}' }).then(() => {});
  }, H);
  expect((await readings()).map(({ statements }) => statements)).toEqual([
    [{ commitment: H }],
    [{ clientSeed: 'sent' }],
  ]);
});

test('a shadow root attached later is read', async ({ extension, page }) => {
  const { statements } = await show(extension, page, '<div id=host></div>');
  await page.evaluate((hash) => {
    document.getElementById('host').attachShadow({ mode: 'open' }).innerHTML = `<p>Commitment: ${hash}`;
  }, H);
  expect(await statements()).toEqual([{ commitment: H }]);
});

test('a whole deck is a round, numbered even when its number changes first', async ({ extension, page }) => {
  const { rounds } = await show(extension, page, `<p>Hand <b id=n>1</b><div id=cards>${cards(D0)}</div>`);
  await page.mouse.click(1, 1);
  await set(page, 'n', '2');
  await set(page, 'cards', cards(D1));
  expect(await rounds()).toEqual([
    { hand: 1, outcome: D0 },
    { hand: 2, outcome: D1 },
  ]);
});

test('a deck written as text is a round', async ({ extension, page }) => {
  const { rounds } = await show(extension, page, `<dl><dt>Nonce<dd>0<dt>Deck order<dd>${D0.join(' ')}</dl>`);
  expect(await rounds()).toEqual([{ nonce: 0, outcome: D0, labelled: true }]);
});

test('labels in another language give places that can be learned', async ({ extension, page }) => {
  const { readings, statements } = await show(
    extension,
    page,
    `<dl><dt>Prüfsumme<dd id=a>${H}<dt>Session token<dd>${H3}</dl><p id=b>Startwert: ${S}</p>`,
  );
  const loose = (await readings()).flatMap((reading) => reading.loose);
  expect(loose.map(({ text }) => text)).toEqual([H, S]);
  await page.evaluate(([a, b]) => {
    window.places = { [a.where]: 'commitment', [b.where]: 'serverSeed' };
    return fetch('/x', { method: 'POST', body: '{"wort":"irgendwas"}' }).then(() => {});
  }, loose);
  await set(page, 'b', 'Startwert: geheim');
  await set(page, 'a', H2);
  await set(page, 'b', `Startwert: ${S2}`);
  expect((await statements()).slice(-2)).toEqual([{ commitment: H2 }, { commitment: H2, serverSeed: S2 }]);
});

test('beside the network’s round, the pocket on show is reported once the wheel stops', async ({ extension, page }) => {
  await extension.serve('screen.test', (request) =>
    request.method() === 'POST' ? { json: { nonce: 0, pocket: 17 } } : '<!doctype html><p>Pocket: <b id=p></b>',
  );
  await watch(page, 'http://screen.test/');
  const outcomes = (direction) =>
    page.evaluate(
      (wanted) =>
        window.readings
          .filter((reading) => reading.direction === wanted)
          .flatMap(({ statements }) => statements.flatMap(({ rounds }) => rounds ?? []))
          .map(({ outcome }) => outcome),
      direction,
    );
  await page.evaluate(() => fetch('/spin', { method: 'POST', body: '{}' }).then((reply) => reply.json()));
  await expect.poll(() => outcomes('received')).toEqual([17]);
  await page.evaluate(() => {
    for (const pocket of [3, 26, 18]) {
      document.getElementById('p').textContent = pocket;
      document.body.click();
    }
  });
  await expect.poll(() => outcomes('shown')).toEqual([18]);
});
