// Each cheat plays one series on a site that has been learned. `needs` is the style in which it can be told from honest
// play, `code` the finding that it must give, and `verdict` the series' verdict. With `orAlert`, an alert will do.
import { shuffleV1 } from '../../scripts/practice-table/fairness';
import { draw } from './arithmetic';
import { ALL_GAMES, CARD_GAMES, DRAWING_GAMES } from './games';
import { sha256, upTo } from './random';
import { Card } from './table';

const PER_GAME = { flow: 'game', ids: 'game' };
const NUMBERED = { numbering: 'nonce', roundIds: true };

/** A series in which `trick` comes after the first round and before the last. */
const amid = (trick) => (site) => {
  site.open();
  site.rounds(site.length - 1);
  trick(site);
  site.round();
  site.close();
};

/** A series with one round rigged, at any place in it. Gives the change that was made. */
export function rigOne(site, rig, length = site.length) {
  site.open();
  const at = site.random.below(length);
  let change: object | undefined;
  // A round may end before any card is drawn.
  for (let index = 0; index < length || !change; index++)
    change = site.round({ rig: index >= at && !change ? rig : undefined }).change ?? change;
  site.close();
  return change;
}

function playOtherSeeds(site, other, told = other) {
  for (const _ of upTo(site.length)) site.round({ seeds: { ...site.series, ...other } });
  site.close(told);
}

export const CHEATS = {
  'altered-result': {
    games: ['wheel', 'dice'],
    needs: { numbering: 'nonce', echoes: true },
    code: 'outcome-mismatch',
    verdict: 'mismatch',
    play: (site) => rigOne(site, 'dealt'),
  },
  'swapped-card': {
    // One of two cards is too little to show that it is this deal.
    games: CARD_GAMES.filter((game) => !['blackjack', 'holdem'].includes(game)),
    needs: { numbering: 'nonce', echoes: true },
    code: 'outcome-mismatch',
    verdict: 'mismatch',
    play: (site) => rigOne(site, 'dealt'),
  },
  'rigged-draw': {
    games: DRAWING_GAMES,
    needs: { stockCount: true },
    code: 'outcome-mismatch',
    verdict: 'mismatch',
    orAlert: true,
    play: (site) => rigOne(site, 'drawn'),
  },
  'stacked-hand': {
    games: CARD_GAMES,
    code: 'outcome-mismatch',
    verdict: 'mismatch',
    orAlert: true,
    play: (site) => rigOne(site, 'whole'),
  },
  'swapped-seed': {
    needs: PER_GAME,
    code: 'seed-mismatch',
    verdict: 'mismatch',
    play(site) {
      const { seed, hash } = site.newSeries();
      site.open();
      playOtherSeeds(site, { seed }, { seed, hash });
    },
  },
  'swapped-pair': {
    needs: { flow: 'pair' },
    code: 'seed-mismatch',
    verdict: 'mismatch',
    orAlert: true,
    play(site) {
      const { seed, hash } = site.newSeries();
      site.open();
      playOtherSeeds(site, { seed }, { seed, hash });
    },
  },
  'wrong-seed': {
    needs: { fullReveal: true },
    code: 'seed-mismatch',
    verdict: 'mismatch',
    play(site) {
      site.open();
      playOtherSeeds(site, {}, { seed: site.random.hex(64) });
    },
  },
  'late-hash': {
    needs: PER_GAME,
    code: 'commitment-not-witnessed',
    verdict: 'reproduced',
    play(site) {
      site.start(site.advance().ids);
      site.setSeed();
      site.send(site.prepare());
      site.wire.push(site.page, 'seeds', site.offer());
      site.rounds(site.length - 1);
      site.close();
    },
  },
  'no-hash': {
    needs: { ...PER_GAME, hashInRounds: false, fullReveal: false, reloads: false },
    code: 'no-commitment',
    verdict: 'incomplete',
    play(site) {
      site.start(site.advance().ids);
      site.setSeed();
      site.rounds();
      site.close();
    },
  },
  'many-hashes': {
    needs: PER_GAME,
    code: 'commitment-ambiguous',
    verdict: 'reproduced',
    play(site) {
      const { hash, client } = site.advance();
      site.start({ offers: [{ hash }, { hash: site.newSeries().hash }] });
      site.setSeed({ ids: {}, client });
      site.wire.push(site.page, 'seeds', site.offer());
      site.rounds();
      site.close();
    },
  },
  'changed-hash': {
    needs: PER_GAME,
    code: 'commitment-changed',
    verdict: 'mismatch',
    // Unless the nonces go on, each hand may have a hash of its own.
    orAlert: true,
    play: amid((site) => {
      const { seed, hash } = site.newSeries();
      Object.assign(site.series, { seed, hash });
      site.wire.push(site.page, 'seeds', site.offer());
    }),
  },
  'replaced-next': {
    needs: { flow: 'pair', promises: true, fullReveal: true },
    code: 'commitment-changed',
    verdict: 'mismatch',
    play(site) {
      site.open();
      site.rounds();
      site.next = site.newSeries();
      site.close();
    },
  },
  'client-seed-altered': {
    needs: { echoes: true, fullReveal: true },
    code: 'client-seed-changed',
    verdict: 'mismatch',
    play(site) {
      site.open();
      playOtherSeeds(site, { client: `${site.series.client}0` });
    },
  },
  'client-seed-afterwards': {
    needs: { ...PER_GAME, fullReveal: true },
    code: 'client-seed-not-witnessed',
    verdict: 'reproduced',
    play(site) {
      site.start(site.offer(site.advance()));
      site.rounds();
      site.close();
    },
  },
  'skipped-nonce': {
    needs: NUMBERED,
    code: 'nonce-gap',
    verdict: 'incomplete',
    play: amid((site) => site.nextNonce()),
  },
  'repeated-nonce': {
    needs: NUMBERED,
    code: 'nonce-reused',
    verdict: 'mismatch',
    play: amid((site) => site.send(site.prepare({ nonce: site.style.firstNonce + site.series.played - 1 }))),
  },
  'reordered-nonces': {
    needs: NUMBERED,
    code: 'nonce-out-of-order',
    verdict: 'incomplete',
    play: amid((site) => {
      for (const round of [site.prepare(), site.prepare()].reverse()) site.send(round);
    }),
  },
  'unanswered-bet': {
    needs: { ...NUMBERED, reloads: false },
    code: 'round-unanswered',
    verdict: 'incomplete',
    play: amid((site) => {
      const [{ verb, sent }] = site.prepare().messages;
      site.ask(verb, sent, undefined, 502);
    }),
  },
  'refused-bet': {
    needs: NUMBERED,
    code: 'bet-refused',
    verdict: 'verified',
    play: amid((site) => {
      const [{ verb, sent }] = site.prepare({ nonce: site.style.firstNonce + site.series.played }).messages;
      site.ask(verb, sent, { error: 'Please try again' }, 400);
    }),
  },
  'results-afterwards': {
    games: ['wheel', 'dice', 'whole-deck'],
    needs: { ...PER_GAME, ...NUMBERED },
    code: 'outcome-not-witnessed',
    verdict: 'reproduced',
    play(site) {
      site.open();
      site.close({ listed: upTo(site.length).map(() => site.prepare().messages[0].state) });
    },
  },
  'changed-range': {
    games: ['wheel'],
    needs: NUMBERED,
    code: 'terms-changed',
    verdict: 'incomplete',
    play: amid((site) => {
      const nonce = site.nextNonce();
      const round = site.prepare({ nonce });
      Object.assign(round.messages[0].reply.table, { outcomes: 12, pocket: draw(site.series, nonce, 12) });
      site.send(round);
    }),
  },
  'old-seed': {
    needs: PER_GAME,
    code: 'seed-reused',
    verdict: 'reproduced',
    play(site) {
      const { seed } = site.past[0];
      Object.assign(site.next, { seed, hash: sha256(seed) });
      site.playSeries();
    },
  },
  'old-shuffle': {
    games: ['whole-deck'],
    needs: { ...PER_GAME, version: 2, announces: true },
    code: 'version-changed',
    verdict: 'mismatch',
    play(site) {
      site.open();
      const round = site.prepare();
      const deck = shuffleV1(site.series.seed, site.series.client, 0);
      round.messages[0].reply.table.deck = deck.map((name, place) => new Card(name, place));
      site.send(round);
      site.close();
    },
  },
  'never-revealed': {
    needs: PER_GAME,
    code: 'never-revealed',
    verdict: 'waiting',
    play(site) {
      site.open();
      site.rounds();
      site.ask('finish', site.series.ids, { ...site.series.ids, status: 'finished' });
    },
  },
};

export const gamesOf = (cheat) => CHEATS[cheat].games ?? ALL_GAMES;
