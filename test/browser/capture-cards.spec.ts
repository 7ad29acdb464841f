import { CardsSeen } from '../../core/model/cards-seen';
import { expect, test } from '../harness';
import { cardName, deal } from '../unit/read/deal';
import { watch } from './capture-page';

const [D, E] = [deal('one', 'c', 0), deal('one', 'c', 1)];
const PIPS = { C: '♣', D: '♦', H: '♥', S: '♠' };
const range = (length) => [...Array(length).keys()];
const each = (draw) => (list) => list.map(draw).join('');
const spans = each((card) => `<span class=card aria-label="${cardName(card)}">x</span>`);
const images = each((card) => `<img alt="${card}" width=30 height=40>`);
const items = each((card) => `<li><button><span>${card.slice(0, -1)}${PIPS[card.at(-1)]}</span></button></li>`);
const backs = each((card) => `<span class="card face-down" data-card=${card}>x</span>`);
const flipping = (state) =>
  each(
    (card) => `<div class="card ${state}"><div class=inner><p class=front title=${card}>x<p class=rear>x</div></div>`,
  );

const KLONDIKE = range(7).map((pile) => D.slice((pile * (pile + 1)) / 2).slice(0, pile + 1));
const TOPS = KLONDIKE.map((pile) => pile.slice(-1));
const FREECELL = range(8).map((pile) => D.filter((_, place) => place % 8 === pile));
const hidden = (html) => html.split('face-down').length - 1;
const column = (pile) => backs(pile.slice(0, -1)) + spans(pile.slice(-1));

async function open(extension, page, html = '') {
  await extension.serve('cards.test', () => `<!doctype html><body>${html}`);
  const { rounds } = await watch(page, 'http://cards.test/');
  const draw = (next) => page.evaluate((text) => void Object.assign(document.body, { innerHTML: text }), next);
  /** Each state as its zones' roles and piles. */
  const states = async () =>
    (await rounds()).map(({ cards }) => CardsSeen.parse(cards).zones.map(({ role, piles }) => [role, ...piles]));
  const play = async (...steps) => {
    for (const step of steps) {
      await draw(step);
      await page.keyboard.press('x');
    }
  };
  const names = async () => (await rounds()).map(({ cards }) => cards.zones.map(({ name }) => name));
  return { rounds, draw, play, states, names };
}

const TABLEAUS = {
  'a named tableau': (piles) => `<div id=tableau>${each((pile) => `<div>${pile}</div>`)(piles)}</div>`,
  'piles beside the foundations': (piles) =>
    `<div class=board><div class="pile foundation"></div>${each((pile) => `<div class="pile tableau">${pile}</div>`)(piles)}</div>`,
  'another language': (piles) => `<div>${each((pile) => `<div class=spalte><div>${pile}</div></div>`)(piles)}</div>`,
  'piles that count their hidden cards': (piles) =>
    each(
      (pile, at) =>
        `<div class=column aria-label="Pile ${at + 1}, ${hidden(pile)} face down" data-hidden=${hidden(pile)}>${pile}</div>`,
    )(piles),
};

for (const [form, tableau] of Object.entries(TABLEAUS)) {
  test(`Klondike in ${form}: the deal, a move, a flip and the waste`, async ({ extension, page }) => {
    const { play, states, rounds, names } = await open(extension, page);
    const table = (piles, waste, left) =>
      `<div class=stock>${spans([D[51]])}</div><p>Stock: <b>${left}</b></p><div class=waste>${spans(waste)}</div>${tableau(piles)}`;
    const dealt = KLONDIKE.map(column);
    const moved = dealt
      .with(0, '')
      .with(1, spans([D[1]]))
      .with(2, dealt[2] + spans([D[2], D[0]]));
    await play(table(dealt, [], 24), table(moved, [D[28]], 23));
    expect(await states()).toEqual([
      [['own', ...TOPS]],
      [
        ['drawn', [D[28]]],
        ['own', [], [D[1]], [D[5], D[2], D[0]], ...TOPS.slice(3)],
      ],
    ]);
    expect((await rounds()).map(({ cards }) => cards.left)).toEqual([24, 23]);
    expect(await names()).toEqual([['screen/tableau'], ['screen/waste', 'screen/tableau']]);
  });
}

test('FreeCell’s columns are a tableau and not a deck', async ({ extension, page }) => {
  const { play, states } = await open(extension, page);
  const table = (piles, cell, home) =>
    `<main class=freecell><div class=cells><div>${images(cell)}</div><div></div></div><div class=foundations><div>${images(home)}</div></div>
     <div>${each((pile) => `<div>${images(pile)}</div>`)(piles)}</div></main>`;
  const later = FREECELL.with(0, FREECELL[0].slice(0, -2));
  await play(table(FREECELL, [], []), table(later, [D[48]], [D[40]]));
  expect(await states()).toEqual([
    [['own', ...FREECELL]],
    [
      ['theirs', [D[48]]],
      ['theirs', [D[40]]],
      ['own', ...later],
    ],
  ]);
});

test('Spider keeps equal cards, and deals left are no count of the stock', async ({ extension, page }) => {
  const { play, rounds } = await open(extension, page);
  const piles = range(10).map((pile) => [`${2 + (pile % 4)}S`, 'KS']);
  const columns = each((pile) => `<ul class=stack>${flipping('is-down')(['AS', 'QS'])}${flipping('')(pile)}</ul>`);
  await play(`<div class=stock>5 deals left</div><div>${columns(piles)}</div>`);
  expect(await rounds()).toEqual([{ cards: { zones: [{ name: 'screen/tableau', role: 'own', piles }] } }]);
});

const PLACINGS = {
  offsets: (x, y) => `left:${x}px;top:${y}px`,
  'a transform in motion': (x, y) => `transform:translate(${x}px,${y}px);transition:transform 5s`,
  percentages: (x, y) => `left:${x / 8}%;top:${y / 5}%`,
};

for (const [form, at] of Object.entries(PLACINGS)) {
  test(`cards placed by ${form} are grouped by column`, async ({ extension, page }) => {
    const card = (name, x, y, state = '') => `<div class="card ${state}" data-card=${name} style="${at(x, y)}"></div>`;
    const cards = KLONDIKE.flatMap((pile, x) =>
      pile.map((name, y) => card(name, x * 70, 120 + y * 15, y < x ? 'back' : '')),
    );
    const { states } = await open(
      extension,
      page,
      `<style>.card{position:absolute;width:60px;height:90px}</style>
       <div id=board style="position:relative;width:800px;height:500px">${cards.toSorted().join('')}${card(D[28], 70, 0)}</div>`,
    );
    await page.keyboard.press('x');
    await page
      .locator(`[data-card="${D[0]}"]`)
      .evaluate((moved, style) => moved.setAttribute('style', style), at(140, 165));
    expect(await states()).toEqual([
      [
        ['own', ...TOPS],
        [undefined, [D[28]]],
      ],
      [
        ['own', ...TOPS.with(0, []).with(2, [D[5], D[0]])],
        [undefined, [D[28]]],
      ],
    ]);
  });
}

test('rummy: the hand, the discards and each meld', async ({ extension, page }) => {
  const { play, states, rounds } = await open(extension, page);
  const table = (hand, melds) =>
    `<div class="table discard-phase"><div class=opponent>${backs(D.slice(10, 20))}</div><button aria-label="Draw pile, 31 cards"></button>
     <div class=discard-pile>${spans([D[20]])}</div>${each((meld) => `<div class=meld>${spans(meld)}</div>`)(melds)}
     <h3>Your hand</h3><ul>${items(hand)}</ul></div>`;
  await play(table(D.slice(0, 10), []), table([D[21]], [D.slice(0, 3), D.slice(3, 6)]));
  expect(await states()).toEqual([
    [
      ['theirs', [D[20]]],
      ['own', D.slice(0, 10)],
    ],
    [
      ['theirs', [D[20]]],
      ['theirs', D.slice(0, 3), D.slice(3, 6)],
      ['own', [D[21]]],
    ],
  ]);
  expect((await rounds())[0].cards.left).toBe(31);
});

test('hearts: four open seats are no deck, and a trick is nobody’s hand', async ({ extension, page }) => {
  const { play, states } = await open(extension, page);
  const hands = range(4).map((seat) => D.slice(seat * 13, seat * 13 + 13));
  const seats = (from) =>
    each((seat, at) => `<div class="seat ${seat}"><div class=hand>${spans(hands[at].slice(from))}</div></div>`)([
      'south',
      'west',
      'north',
      'east',
    ]);
  await play(
    seats(0),
    `${seats(1)}<div id=trick><div class=south>${spans([D[0]])}</div><div class=west>${spans([D[13]])}</div></div>`,
  );
  const held = (from) => hands.map((hand, seat) => [seat ? 'theirs' : 'own', hand.slice(from)]);
  expect(await states()).toEqual([held(0), [...held(1), ['theirs', [D[0], D[13]]]]]);
});

test('hold’em: seats keep their names as the button moves, and no name is a person’s', async ({ extension, page }) => {
  const { play, states, names } = await open(extension, page);
  const table = (deck, shown, board, button) =>
    `<div>${each(
      (name, at) =>
        `<div class="seat ${at === button ? 'is-dealer' : ''}" id=${name}><h4>${name}</h4><div>${(shown.includes(at) ? spans : backs)(deck.slice(at * 2, at * 2 + 2))}</div></div>`,
    )([
      'alice',
      'bob',
      'carol',
      'dave',
      'erin',
      'frank',
      'grace',
      'heidi',
    ])}</div><div class=board>${images(board)}</div>`;
  await play(table(D, [1], [], 0), table(D, [1, 2], D.slice(20, 25), 0), table(E, [1], [], 1));
  expect(await states()).toEqual([
    [['own', D.slice(2, 4)]],
    [
      ['own', D.slice(2, 4)],
      ['theirs', D.slice(4, 6)],
      ['drawn', D.slice(20, 25)],
    ],
    [['own', E.slice(2, 4)]],
  ]);
  const seen = await names();
  expect(new Set(seen.map(([own]) => own)).size).toBe(1);
  for (const name of seen.flat()) expect(name).toMatch(/^screen\/(?:hand-[\d.]+|board)$/);
});

test('blackjack: the hole card counts once it is turned, and rules and past hands never', async ({
  extension,
  page,
}) => {
  const { play, states } = await open(extension, page);
  const table = (hole) =>
    `<div class=logo>${spans(['AS'])}</div><section><h2>How to play</h2><p>Two cards.</p><div class=hand>${spans(['AH', 'KH'])}</div></section>
     <div id=dealer-hand>${spans([D[1]])}${hole([D[3]])}</div><div id=player-hand>${spans([D[0], D[2]])}</div>
     <ol class=history><li><div class=hand>${spans(E.slice(0, 2))}</div></ol>`;
  await play(table(backs), table(spans));
  expect(await states()).toEqual([
    [
      ['theirs', [D[1]]],
      ['own', [D[0], D[2]]],
    ],
    [
      ['theirs', [D[1], D[3]]],
      ['own', [D[0], D[2]]],
    ],
  ]);
});

test('video poker dealt card by card is reported once it is still, with its number', async ({ extension, page }) => {
  const { draw, rounds } = await open(extension, page);
  const machine = (cards) =>
    `<p>Hand <b>4</b></p><div class=fila>${each((card) => `<div>${images([card])}<small>Hold</small></div>`)(cards)}</div>`;
  for (const size of [1, 2, 3, 4, 5]) await draw(machine(D.slice(0, size)));
  await expect.poll(() => page.evaluate(() => window.readings.length)).toBe(1);
  await draw(machine(D.slice(0, 5).with(1, D[5])));
  const [dealt, drawn] = await rounds();
  const { name } = dealt.cards.zones[0];
  expect([dealt, drawn]).toEqual([
    { cards: { zones: [{ name, piles: [D.slice(0, 5)] }] }, hand: 4 },
    { cards: { zones: [{ name, piles: [D.slice(0, 5).with(1, D[5])] }] }, hand: 4 },
  ]);
});

test('a deal is not still while cards are being laid face down', async ({ extension, page }) => {
  const { states } = await open(extension, page, `<div id=tableau>${'<div class=pile></div>'.repeat(7)}</div>`);
  const steps = [[0, spans([D[0]])], ...range(6).map((pile) => [pile + 1, backs([D[pile + 1]])]), [1, spans([D[7]])]];
  await page.evaluate(async (all) => {
    for (const [pile, html] of all) {
      document.querySelectorAll('.pile')[pile].insertAdjacentHTML('beforeend', html);
      await new Promise((resolve) => setTimeout(resolve, 150));
    }
  }, steps);
  expect(await states()).toEqual([[['own', [D[0]], [D[7]], [], [], [], [], []]]]);
});

test('hands in like elements are told apart by what they lie in', async ({ extension, page }) => {
  const { play, states } = await open(extension, page);
  const hands = (outer, inner) =>
    each((name, at) => `<div class=${name}><div class=${inner}>${spans(D.slice(at * 3, at * 3 + 3))}</div></div>`)(
      outer,
    );
  await play(hands(['opponent', 'you'], 'hand'), hands(['mesa', 'mano'], 'cartas'));
  expect(await states()).toEqual([
    [
      ['theirs', D.slice(0, 3)],
      ['own', D.slice(3, 6)],
    ],
    [
      [undefined, D.slice(0, 3)],
      [undefined, D.slice(3, 6)],
    ],
  ]);
});

test('seven decks left on the page are no tableau', async ({ extension, page }) => {
  const { play, rounds } = await open(extension, page);
  const decks = range(7).map((nonce) => deal('one', 'c', nonce));
  await play(
    ...decks.map((_, last) => `<main>${each((deck) => `<div>${images(deck)}</div>`)(decks.slice(0, last + 1))}</main>`),
  );
  expect(await rounds()).toEqual(decks.map((outcome) => ({ outcome })));
});

test('fast clicks through a stock give every card', async ({ extension, page }) => {
  const { states } = await open(
    extension,
    page,
    `<button onclick="waste.innerHTML += '<img alt=' + stock.shift() + '>'">Turn</button><div id=waste></div><script>stock = ${JSON.stringify(D)}</script>`,
  );
  await page.evaluate(() => {
    for (let turn = 0; turn < 24; turn++) document.querySelector('button').click();
  });
  expect(await states()).toEqual(range(24).map((turn) => [['drawn', D.slice(0, turn + 1)]]));
});

test('numbered hands that stay on the page are a round each', async ({ extension, page }) => {
  const { play, rounds } = await open(extension, page);
  const hands = [D, E].map((deck) => deck.slice(0, 7));
  const rows = hands.map((hand, at) => `<h3>Hand ${at + 1}</h3><div>${spans(hand)}</div>`);
  await play(rows[0], rows.join(''));
  expect(await rounds()).toEqual(
    hands.map((hand, at) => ({
      cards: { zones: [{ name: 'screen/hand', role: 'own', piles: [hand] }] },
      hand: at + 1,
    })),
  );
});

test('a table of 52 cards on a busy page causes no long task and no second report', async ({ extension, page }) => {
  const { states } = await open(
    extension,
    page,
    `<div>${each((pile) => `<div>${spans(pile)}</div>`)(FREECELL)}</div><aside></aside>`,
  );
  const longest = await page.evaluate(async () => {
    let longest = 0;
    for (let tick = 0; tick < 100; tick++) {
      document.querySelector('aside').innerHTML = `<p>guest ${tick} joined</p>`.repeat(20);
      const start = performance.now();
      await null;
      longest = Math.max(longest, performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return longest;
  });
  expect(longest).toBeLessThan(100);
  expect(await states()).toEqual([[['own', ...FREECELL]]]);
});
