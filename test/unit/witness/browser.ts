// The way from a page's messages to verdicts, without a browser: the real reader, witness and audit over a store in memory.
import { emptyMemory, emptyVisit, Head } from '../../../core/model/ledger';
import { Reading } from '../../../core/model/reading';
import { Journal } from '../../../core/read/traffic/journal';
import { Traffic } from '../../../core/read/traffic/traffic';
import { Docket } from '../../../core/witness/docket';
import { Hearing } from '../../../core/witness/hearing';
import { judge } from '../../../core/witness/judge';
import { witness } from '../../../core/witness/witness';

export const SUITED = 'https://suitedgames.com';

export class Browser {
  site;
  series = new Map();
  /** Every finding that ever made a series a mismatch, even for a moment. */
  accusations = [];
  log = [];
  private queue = [];
  private clock = 1_000_000;
  private ids = 0;

  constructor(
    readonly origin = SUITED,
    private profiles = [],
  ) {
    this.site = emptyMemory(origin);
  }

  wait(ms) {
    this.clock += ms;
  }

  /** A new document in a tab. */
  open(tab = 1, path = '/') {
    const page = { tab, url: this.origin + path, visit: undefined, journal: undefined };
    const send = (reading) => this.queue.push([page, Reading.parse(JSON.parse(JSON.stringify(reading)))]);
    page.journal = new Journal({ now: () => ++this.clock, send }, this.origin);
    this.queue.push([page]);
    const traffic = new Traffic(page.journal, this.profiles, this.origin);
    const tap = (kind, id, body, detail, path) => {
      const text = JSON.stringify(body) ?? '';
      if (kind !== 'status') this.log.push(`tab ${tab} ${kind} ${path} ${text.replace(/("\w+",){20,}/, '…')}`);
      traffic.take({ kind, id: String(id), detail, url: this.origin + path, text });
    };
    /** Sends a request, and returns the way to answer it. Without a body it is a GET. */
    const ask = (path, body?) => {
      const id = ++this.ids;
      tap('request', id, body, body === undefined ? 'GET' : 'POST', path);
      return (reply?, status = 200) => {
        tap('status', id, '', String(status), path);
        if (reply) tap('reply', id, reply, '', path);
      };
    };
    this.log.push(`tab ${tab} loads`);
    return {
      ask,
      http: (path, body, reply) => ask(path, body)(reply),
      send: (body) => tap('send', 0, body, '', '/ws'),
      push: (body) => tap('frame', 0, body, '', '/ws'),
      /** Statements as the screen reader gives them. */
      show: (...statements) => page.journal.write({ direction: 'shown', statements }),
    };
  }

  private async hear(page, reading) {
    const archive = {
      head: async (id) => this.series.get(id)?.head,
      find: async (key) => [...this.series].filter(([, { head }]) => head.keys.includes(key)).map(([id]) => id),
      events: async (id) => ({ events: this.series.get(id)?.events ?? [], damaged: 0 }),
    };
    const docket = new Docket(this.site, archive, () => `series-${++this.ids}`);
    const hearing = new Hearing(docket, page.visit, reading, page.url);
    await witness(hearing);
    const changed = [];
    for (const [id, events] of docket.appended) {
      const head = await docket.head(id);
      const before = this.series.get(id) ?? { events: [] };
      const audit = events.length > 0 || !before.audit ? await judge(docket, head) : before.audit;
      changed.push([id, { head, audit, events: [...before.events, ...events] }]);
      this.accusations.push(...audit.findings.filter(({ level }) => level === 'mismatch'));
    }
    for (const [id, series] of changed) this.series.set(id, series);
    for (const id of docket.absorbed) this.series.delete(id);
    page.journal.places = this.site.places;
    if (hearing.recall) page.journal.recall();
  }

  /** Witnesses all that has been sent, and gives each series' audit, oldest first. */
  async audits() {
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      const [page, reading] = next;
      page.visit ??= emptyVisit(`visit-${++this.ids}`, page.tab, this.site.seq, this.clock);
      if (reading) await this.hear(page, reading);
    }
    for (const { head } of this.series.values()) Head.parse(head);
    return [...this.series.values()].map(({ audit }) => audit);
  }

  /** What the toolbar would show: the latest series that has a round, else the latest. */
  async shown() {
    const audits = await this.audits();
    const audit =
      audits.findLast(({ rounds }) => rounds.matched + rounds.mismatched + rounds.unchecked) ?? audits.at(-1);
    return { ...audit, codes: audit?.findings.map(({ code }) => code) };
  }
}
