import { Browser } from '../harness/background';
import { GAMES } from './games';
import { randomOf, sha256 } from './random';
import { playRound } from './round';
import { Wire } from './wire';

/** More series than one turn of play can begin or change. */
const RECENT = 4;

/** A site and its player. A series is `open`, some `round`s and `close`; a cheat goes between them or replaces one. */
export class Site {
  browser = new Browser('https://games.test');
  /** The series in play, the one promised after it, and those that have been revealed. */
  series;
  next;
  past = [];
  bits = 0;
  /** Called before each round. */
  meanwhile = () => {};
  page;
  wire;
  random;

  constructor(readonly style) {
    this.random = randomOf(`${style.name} seeds`);
    this.wire = new Wire(style);
    this.browser.burst = style.burst;
    this.page = this.load();
    this.next = this.newSeries();
  }

  load(tab = 1) {
    return this.browser.open(tab, this.style.namesGame ? `/play/${this.style.game}` : '/');
  }

  newSeries(seed = this.random.hex(64)) {
    const { flow, ids } = this.style;
    const named = { game: { gameId: `g${this.random.hex(10)}` }, table: { tableId: 'table-7' }, none: {} }[ids];
    const [client, hash] = [this.random.hex(16), sha256(seed)];
    return { seed, hash, client, ids: flow === 'game' ? named : {}, played: 0, rounds: [], bits: 0 };
  }

  ask(verb, sent, reply, status?) {
    this.browser.wait(1500);
    this.wire.exchange(this.page, verb, sent, reply, status);
  }

  /** What the site says of a series before its seed is known. */
  offer({ ids, hash, confirmed, played } = this.series) {
    const { flow, promises, announces, namesGame, game, version } = this.style;
    const scheme = announces ? (GAMES[game].scheme ?? 'suited/shuffle-v2') : undefined;
    const pair = flow === 'pair' && { nextHash: promises ? this.next.hash : undefined, nonce: played };
    const fair = { hash, client: confirmed, scheme, shuffleVersion: version, ...pair };
    return { ...ids, game: namesGame && !pair ? game : undefined, fair };
  }

  /** What it says afterwards. */
  account({ ids, seed, hash, client }, full = true) {
    return { ...ids, fair: { seed, ...(full && { hash, client }) } };
  }

  advance() {
    [this.series, this.next] = [this.next, this.newSeries()];
    return this.series;
  }

  setSeed({ ids, client } = this.series) {
    this.series.confirmed = this.style.echoes ? client : undefined;
    this.ask('setSeed', { ...ids, client }, { ...ids, success: true, client: this.series.confirmed });
  }

  start(reply = this.offer()) {
    this.ask('newGame', { game: this.style.namesGame ? this.style.game : undefined }, reply);
  }

  open() {
    const { flow, promises } = this.style;
    if (flow === 'game') this.start(this.offer(this.advance()));
    else if (!this.series) {
      this.advance().confirmed = this.series.client;
      this.ask('seeds', undefined, this.offer());
      // The first pair's client seed is the site's, so the player begins by changing it.
      if (promises) this.close();
      else this.series.client = this.random.hex(16);
    }
    if (flow === 'game' || !promises) this.setSeed();
  }

  nextNonce() {
    return this.style.firstNonce + this.series.played++;
  }

  /** A round's messages, not yet sent. `seeds` are those that the site really plays. */
  prepare({ nonce = this.nextNonce(), rig = undefined, seeds = this.series } = {}) {
    const { series, style } = this;
    const { steps, bits, change } = playRound(style, seeds, nonce, rig);
    const ids = { ...series.ids, roundId: style.roundIds ? `r${this.random.hex(10)}` : undefined };
    const handNumber = style.numbering === 'hand' ? nonce - style.firstNonce + 1 : undefined;
    const fair = {
      nonce: style.numbering === 'nonce' ? nonce : undefined,
      hash: style.hashInRounds ? series.hash : undefined,
    };
    const messages = steps.map(({ verb, sent, event, view }, at) => ({
      verb,
      sent: { ...(at === 0 ? series.ids : ids), ...sent },
      reply: event && style.updates === 'events' ? { ...ids, ...event } : { ...ids, handNumber, fair, table: view },
      state: { ...ids, handNumber, fair, table: view },
    }));
    return { messages, bits, change };
  }

  round(options?) {
    this.meanwhile();
    return this.send(this.prepare(options));
  }

  send(round) {
    for (const { verb, sent, reply, state } of round.messages) {
      if (verb) this.ask(verb, sent, reply);
      else this.wire.push(this.page, 'update', reply);
      this.series.state = state;
    }
    this.series.rounds.push(round.messages[0].state);
    this.series.bits += round.bits;
    return round;
  }

  /** Ends the series. `told` changes what the site says of it. */
  close(told = {}) {
    const { flow, promises, fullReveal, echoes } = this.style;
    const old = this.series;
    const account = { ...this.account({ ...old, ...told }, fullReveal), rounds: told.listed };
    if (flow === 'game') this.ask('finish', old.ids, { ...account, status: 'finished' });
    else {
      const client = promises ? this.advance().client : void this.advance();
      if (echoes) this.series.confirmed = client;
      this.ask('rotate', { client }, { ...this.offer(), previous: { ...account.fair, rounds: told.listed } });
    }
    this.past.push(old);
    this.bits += old.bits;
    return old;
  }

  /** How many rounds a series has: enough for a number game to show its rule, and few for a card game. */
  get length() {
    return { wheel: 8, dice: 4, blackjack: 4, holdem: 4 }[this.style.game] ?? 2;
  }

  rounds(count = this.length) {
    for (let at = 0; at < count; at++) this.round();
  }

  playSeries() {
    this.open();
    this.rounds();
    return this.close();
  }

  /** Plays honestly until about 80 bits have been revealed, in two series at least. */
  async teach() {
    for (let count = 0; count < 2 || this.bits < 80; count++) {
      this.playSeries();
      await this.browser.audits(1);
    }
  }

  /** The audits of the series that `play` began, or that were open before it. */
  async watch(play) {
    const before = await this.browser.entries(RECENT);
    await play();
    const wasOpen = ({ id, audit }) =>
      before.some(
        (old) => old.id === id && !old.audit.serverSeed && JSON.stringify(old.audit) !== JSON.stringify(audit),
      );
    const changed = (await this.browser.entries(RECENT)).filter(
      (entry) => entry.id > before.at(-1).id || wasOpen(entry),
    );
    return changed.map(({ audit }) => audit);
  }

  async auditOf({ hash }) {
    return (await this.browser.audits(RECENT)).findLast(({ commitment }) => commitment === hash);
  }

  get story() {
    const lines = this.browser.log.map((line) => (line.length > 700 ? `${line.slice(0, 700)}…` : line));
    return `${this.style.name}\n${JSON.stringify(this.style)}\n${lines.join('\n')}\n`;
  }
}
