// A card site that behaves at random. `cheat` names the one dishonest thing that it does, in its last game.
import { hashOf, shuffleV1, shuffleV2, swap } from '../../../scripts/practice-table/fairness';
import { Browser, SUITED } from './browser';

export const CARD_CHEATS = [
  'swapped-seed',
  'wrong-seed',
  'swapped-card',
  'stacked-hand',
  'late-hash',
  'many-hashes',
  'changed-hash',
  'client-seed-altered',
  'client-seed-afterwards',
  'skipped-nonce',
  'repeated-nonce',
  'reordered-nonces',
  'old-seed',
  'old-shuffle',
  'never-revealed',
];

export async function playCards(dice, cheat?) {
  const { chance, pick, hex } = dice;
  const host = pick([SUITED, SUITED, 'https://cards.test']);
  const browser = new Browser(host);
  const style = {
    socket: chance(0.5),
    id: pick(['gameId', 'matchId', 'tableId', undefined]),
    hashInDeals: chance(0.3),
    number: pick(['nonce', 'nonce', 'hand', undefined]),
    echoes: chance(0.7) || cheat === 'client-seed-altered',
    announces: host !== SUITED && chance(0.5),
  };
  // Without numbers, a hand dealt twice cannot be told from a reply sent twice.
  if (cheat === 'repeated-nonce') style.number ??= 'nonce';
  let page = browser.open();
  const finished = [];
  const sent = [];

  const ask = (action, body, reply, on = page) => {
    if (!style.socket) on.http(`/api/${action}`, body, reply);
    else {
      on.send({ type: action, ...body });
      on.push({ type: `${action}-result`, ...reply });
    }
    if (on === page) sent.push({ type: `${action}-result`, ...reply });
  };
  const newGame = (seed = hex(64)) => {
    const name = style.id === 'tableId' ? 'table-7' : `g-${hex(8)}`;
    return { seed, hash: hashOf(seed), client: hex(16), ids: style.id ? { [style.id]: name } : {}, hands: 0 };
  };
  const offer = (game) => ({
    ...game.ids,
    commitment: game.hash,
    shuffleVersion: 2,
    ...(style.announces && { scheme: 'suited/shuffle-v2' }),
  });
  const numbered = (nonce) => (style.number === 'nonce' ? { nonce } : style.number ? { hand: nonce + 1 } : {});
  const dealt = (game, nonce, deck = shuffleV2(game.seed, game.client, nonce)) => ({
    ...game.ids,
    ...(style.hashInDeals && { commitment: game.hash }),
    ...numbered(nonce),
    deck,
  });
  const account = (game) => ({
    ...game.ids,
    commitment: game.hash,
    serverSeed: game.seed,
    clientSeed: game.client,
    hands: Array.from({ length: game.hands }, (_, nonce) => ({
      ...numbered(nonce),
      deck: shuffleV2(game.seed, game.client, nonce),
    })),
  });

  function otherTab() {
    const [tab, game] = [browser.open(2), newGame()];
    if (style.id === 'tableId') game.ids = { tableId: 'table-8' };
    ask('new-game', {}, offer(game), tab);
    ask('client-seed', { ...game.ids, clientSeed: game.client }, { ok: true }, tab);
    ask('deal', game.ids, dealt(game, 0), tab);
    if (chance(0.6)) ask('finish', game.ids, { ...game.ids, serverSeed: game.seed }, tab);
  }

  function meanwhile(game) {
    if (chance(0.1)) {
      page = browser.open();
      if (chance(0.7)) page.http('/api/state', undefined, { ...offer(game), clientSeed: game.stated });
    }
    if (chance(0.1) && sent.length > 0) page.push(pick(sent.slice(-4)));
    if (chance(0.1)) page.http('/api/history', undefined, { games: finished.map(account) });
    if (chance(0.1) && !cheat) otherTab();
    if (chance(0.1))
      page.push({
        type: 'lobby-feed',
        games: [{ player: 'someone', ...account({ ...newGame(), ids: {}, hands: 1 }) }],
      });
    if (chance(0.05)) page.push({ type: 'reshuffle', ...game.ids, stock: shuffleV2(hex(8), '', 0).slice(0, 30) });
    if (chance(0.05))
      page.push({ type: 'notice', previousServerSeed: finished.at(-1)?.seed ?? hex(64), commitment: game.hash });
  }

  function play(trick) {
    const game = newGame(trick === 'old-seed' ? finished[0].seed : undefined);
    const other = newGame();
    const watched = trick || cheat || !chance(0.1);
    const previous = finished.at(-1);
    const beside =
      previous && chance(0.3) ? { [pick(['previousServerSeed', 'revealedServerSeed'])]: previous.seed } : {};
    if (trick === 'many-hashes')
      ask('new-game', {}, { offers: [{ commitment: game.hash }, { commitment: other.hash }] });
    else if (trick === 'late-hash') ask('new-game', {}, game.ids);
    else if (watched) ask('new-game', {}, { ...offer(game), ...beside });

    const shared = !cheat && chance(0.1);
    if (trick !== 'client-seed-afterwards' && watched) {
      const mine = shared ? hex(16) : game.client;
      game.stated = style.echoes ? mine : undefined;
      const echo = game.stated;
      if (shared) game.stated = game.client;
      const ids = trick === 'many-hashes' ? {} : game.ids;
      ask('client-seed', { ...ids, clientSeed: mine }, { ...ids, clientSeed: echo, ok: true });
      if (shared)
        page.push({
          type: 'seated',
          ...game.ids,
          players: [{ name: 'a' }, { name: 'b' }],
          clientSeed: game.client,
        });
    }
    if (trick === 'swapped-seed') game.seed = other.seed;
    if (trick === 'client-seed-altered') game.client = other.client;

    const nonces =
      { 'skipped-nonce': [0, 2], 'repeated-nonce': [0, 0], 'reordered-nonces': [1, 0] }[trick] ??
      pick([[0], [0, 1], [0, 1, 2]]);
    const rigged = pick(nonces);
    for (const nonce of nonces) {
      if (trick !== 'late-hash' && trick !== 'many-hashes' && watched) meanwhile(game);
      game.hands++;
      if (!cheat && chance(0.07)) continue;
      let deck = shuffleV2(game.seed, game.client, nonce);
      if (nonce === rigged && trick === 'swapped-card') deck = swap(deck, 3, 40);
      if (nonce === rigged && trick === 'stacked-hand') deck = shuffleV2(other.seed, '', 0);
      if (trick === 'old-shuffle') deck = shuffleV1(game.seed, game.client, nonce);
      const round = trick === 'repeated-nonce' ? { roundId: hex(8) } : {};
      ask('deal', game.ids, { ...dealt(game, nonce, deck), ...round });
      if (trick === 'late-hash') page.push({ type: 'fairness', ...offer(game) });
    }
    if (trick === 'changed-hash') {
      [game.seed, game.hash] = [other.seed, other.hash];
      page.push({ type: 'fairness', ...offer(game) });
    }
    if (trick === 'wrong-seed') game.seed = other.seed;
    if (trick === 'never-revealed' || (!cheat && chance(0.15))) {
      if (chance(0.5)) ask('finish', game.ids, { ...game.ids, status: 'finished' });
      return;
    }
    const whole = chance(0.5) || trick?.startsWith('client-seed');
    const shown = whole ? { commitment: hashOf(game.seed), clientSeed: game.client } : {};
    ask('finish', game.ids, { ...game.ids, serverSeed: game.seed, ...shown });
    finished.push(game);
  }

  const games = pick([1, 2, 3]) + Number(cheat === 'old-seed');
  for (let game = 1; game < games; game++) play(undefined);
  await browser.audits();
  const before = new Map(browser.series);
  play(cheat);
  await browser.audits();
  // The series that the last game's rounds went to.
  const last = [...browser.series]
    .filter(([id, { head }]) => head.rounds > 0 && !before.has(id))
    .map(([, { audit }]) => audit);
  return { browser, last, style };
}
