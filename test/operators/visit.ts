import { writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { until } from '../harness/wait';
import { PRIVATE, type Send } from './casino';
import { upTo } from './rules';

const soon = expect.configure({ timeout: 8000 });
let mirrors = 0;

/** A player's tab on one operator's site, under a host name of which the extension knows nothing yet. */
export class Visit {
  readonly origin = `https://mirror-${++mirrors}.test`;
  /** While set, replies wait here to be let go. */
  private held?: (() => void)[];

  static async begin(extension, site) {
    const visit = Object.assign(new Visit(), { extension, site });
    await extension.serve(new URL(visit.origin).hostname, (request) => visit.answer(request));
    await extension.enable(visit.origin);
    visit.page = await extension.open(visit.origin);
    await site.look?.(visit.here);
    return visit;
  }

  private async answer(request) {
    if (request.resourceType() !== 'fetch') return '<title>Casino</title>';
    const json = this.site.answer(request.url().slice(this.origin.length), request.postDataJSON() ?? undefined);
    if (this.held) await new Promise((release) => this.held.push(release));
    return { json };
  }

  here: Send = (path, body) =>
    this.page.evaluate(
      async ([path, body, token]) => {
        const headers = { 'content-type': 'application/json', 'x-access-token': token };
        return (await fetch(path, body ? { method: 'POST', headers, body: JSON.stringify(body) } : { headers })).json();
      },
      [path, body, PRIVATE.token],
    );

  /** The same account on another device. */
  elsewhere: Send = async (path, body) => this.site.answer(path, body);

  reload() {
    return this.page.reload();
  }

  async bets(count, { send = this.here, ...options } = {}) {
    for (const _ of upTo(count)) await this.site.bet(send, options);
  }

  async betsAnsweredBackwards(count, options) {
    const held = [];
    this.held = held;
    const bets = [];
    for (const sent of upTo(count)) {
      bets.push(this.site.bet(this.here, options));
      await until('the bet to arrive', () => held.length > sent);
    }
    this.held = undefined;
    while (held.length > 0) {
      held.pop()();
      await bets.pop();
    }
  }

  /** Returns a function that pushes messages to the page, and waits until it has them. */
  async openSocket(path) {
    const sockets = [];
    const url = this.origin.replace('http', 'ws') + path;
    await this.page.routeWebSocket(url, (socket) => sockets.push(socket));
    await this.reload();
    await this.page.evaluate((url) => {
      window.received = 0;
      new WebSocket(url).onmessage = () => window.received++;
    }, url);
    const server = await until('the socket', () => sockets[0]);
    let pushed = 0;
    return async (messages) => {
      for (const message of messages) server.send(JSON.stringify(message));
      pushed += messages.length;
      await until('the messages', () => this.page.evaluate((count) => window.received === count, pushed));
    };
  }

  /** Rotates, asks for the seed as the site requires, and returns the pair that ended. */
  async retire(clientSeed = `seed ${this.site.retired.length}`) {
    const { pair } = this.site;
    await this.site.rotate(this.here, clientSeed);
    await this.site.reveal(this.here);
    return pair;
  }

  /** Plays one honest pair, which settles whatever is a fit on this site. */
  async learn() {
    await this.bets(6);
    const { hash } = await this.retire();
    await soon.poll(async () => (await this.entryOf(hash))?.audit.rounds.matched).toBe(6);
  }

  async entryOf(hash) {
    return (await this.extension.storedEntries(this.origin)).find(({ audit }) => audit.commitment === hash);
  }

  async expectVerdict({ hash }, verdict, { code, ...expected }) {
    const summary = async () => {
      const { operator, audit } = (await this.entryOf(hash)) ?? {};
      const codes = audit?.findings.map((finding) => finding.code);
      return { operator, verdict: audit?.verdict, matched: audit?.rounds.matched, codes };
    };
    const wanted = { verdict, ...expected, codes: expect.arrayContaining(code ? [code] : []) };
    try {
      await soon.poll(summary).toMatchObject(wanted);
    } catch (error) {
      const series = await this.extension.storedSeries(this.origin);
      writeFileSync(test.info().outputPath('series.json'), JSON.stringify(series));
      throw error;
    }
    return (await this.entryOf(hash)).audit;
  }

  async findings() {
    return (await this.extension.storedEntries(this.origin)).flatMap(({ audit }) => audit.findings);
  }

  async mismatches() {
    return (await this.findings()).filter(({ level }) => level === 'mismatch').map(({ code }) => code);
  }

  /** First plays a pair to its end, so that everything before it has surely been stored. */
  async expectNoMismatch() {
    await this.learn();
    expect(await this.mismatches()).toEqual([]);
  }

  /** Searches all of the extension's storage, and every export of this site's series. */
  async expectNothingPrivate() {
    const { extension } = this;
    const series = await extension.storedSeries(this.origin);
    await extension.load('test/operators/everything-kept.ts', 'kept');
    const texts = await extension.control.evaluate((all) => kept.everythingKept(all), series);
    for (const text of texts) {
      expect(text).toContain(series.at(-1).audit.commitment);
      for (const secret of Object.values(PRIVATE)) expect(text).not.toContain(secret);
    }
  }
}
