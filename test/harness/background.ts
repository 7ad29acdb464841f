// The way from a page's messages to verdicts, without a browser: the real reader, background and store.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { unwrap, wrap } from 'idb';
import { DECODERS } from '../../core/decode/formats';
import { PARCEL_PREFIX } from '../../core/model/plain';
import { StoredGames } from '../../core/read/storage';
import { fieldOf } from '../../core/read/storage/values';
import { Journal } from '../../core/read/traffic/journal';
import { Traffic } from '../../core/read/traffic/traffic';
import { Workers } from '../../core/read/workers';
import { Outbox } from '../../entrypoints/capture.content/outbox';
import { extensionApi } from './extension-api';
import { startWorker } from './worker';

export const SUITED = 'https://suitedgames.com';
const START = Date.UTC(2026, 11, 1, 12);

const disks = new WeakMap();
for (const method of ['put', 'add']) {
  const write = IDBObjectStore.prototype[method];
  IDBObjectStore.prototype[method] = function (...values) {
    const disk = disks.get(this.transaction.db);
    if (disk?.full) throw new DOMException('The disk is full.', 'QuotaExceededError');
    if (this.name === 'series') disk?.records.push(values[0]);
    return write.apply(this, values);
  };
}

/** An empty IndexedDB that can be made to refuse writes. `records` gets each series as it is written. */
function newDisk() {
  const disk = { indexedDB: new IDBFactory(), full: false, records: [] };
  const open = disk.indexedDB.open.bind(disk.indexedDB);
  disk.indexedDB.open = (...values) => {
    const request = open(...values);
    request.addEventListener('success', () => disks.set(request.result, disk));
    return request;
  };
  return disk;
}

/** What the real outbox would leave behind of a batch if its page closed now. */
function leftBehind(message) {
  const left = [];
  const outbox = new Outbox({ send: () => new Promise(() => {}), leave: (_, batches) => left.push(...batches) });
  for (const reading of message.readings) outbox.add(reading);
  outbox.flush();
  return { ...message, readings: left.flatMap(({ readings }) => readings) };
}

/**
 * One browser profile. What pages do is queued, and reaches the background in order when a result is asked for.
 * A fault that the background only logs is thrown from there.
 */
export class Browser {
  /** Every finding that ever made a series a mismatch, even for a moment. */
  accusations = [];
  /** Every alert that was ever raised. */
  alerts = [];
  log = [];
  /** How many readings in a row may share a batch, as they do when the background is slower than the page. */
  burst = 1;
  /** What a page that opens from here on decodes with: the decoders, or a function that loads them. */
  decoders = DECODERS;
  /** The options of each search for a rule: `{}` for a whole one, `{ rarest: 3 }` for a quick one. Without, none finds anything. */
  search = process.env.SEARCH ? { rarest: Number(process.env.SEARCH) } : undefined;
  /** How many rounds each search was given. */
  searches = [];
  /** Whether each step waits until the searches that it began have ended. */
  awaitsSearch = true;
  private queue = [];
  private pages = new Map();
  private lastTab = 1;
  private clock = START;
  /** The time of the step that the background has reached. */
  private reached = START;
  private ids = 0;
  private errors = [];
  private noted = new Set();
  private granted;
  private disk = newDisk();
  private extension;
  private worker;

  constructor(
    readonly origin = SUITED,
    private profiles = [],
  ) {
    const { protocol, hostname } = new URL(origin);
    this.granted = new Set([`${protocol}//${hostname}/*`]);
    this.extension = extensionApi(this.granted);
    const { tabs } = this.extension.api;
    const { sendMessage } = tabs;
    tabs.sendMessage = (tab, message) => {
      if (message.type === 'ask-again') this.pages.get(tab)?.journal.askAgain();
      return sendMessage();
    };
    this.start();
  }

  wait(ms) {
    this.clock += ms;
  }

  /** A new document in a tab. A body that is a string or bytes goes on the wire as it is. */
  open(tab = 1, path = '/') {
    const page = { tab, url: this.origin + path, document: `document-${++this.ids}`, batch: 0, unstored: [] };
    const send = (reading) => {
      const marked = workers.mark(stored.mark(reading));
      this.queue.push({ page, time: this.clock, reading: JSON.parse(JSON.stringify(marked)) });
    };
    page.journal = new Journal({ now: () => ++this.clock, url: () => page.url, send });
    const read = (journal) => new Traffic(journal, this.profiles, page.url, this.decoders);
    const workers = new Workers(page.journal, read(page.journal), page.url, read);
    const stored = new StoredGames(page.journal);
    this.later(`tab ${tab} loads`, () => this.load(page));

    const tap = (kind, id, body, detail, path) => {
      const bytes = body instanceof Uint8Array ? body : undefined;
      const text = bytes ? '' : typeof body === 'string' ? body : (JSON.stringify(body) ?? '');
      if (kind !== 'status' || detail !== '200') this.log.push(`tab ${tab} ${kind} ${path} ${text || detail}`);
      this.lastTab = tab;
      workers.take({ kind, id: String(id), detail, url: this.origin + path, text, bytes });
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
    return {
      tap,
      ask,
      /** What the popup gets from the page. */
      recent: () => JSON.parse(JSON.stringify({ url: page.url, messages: page.journal.recent.all() })),
      http: (path, body, reply) => ask(path, body)(reply),
      send: (body) => tap('send', 0, body, '', '/ws'),
      push: (body) => tap('frame', 0, body, '', '/ws'),
      /** All the items of the page's storage, as they now are. */
      store: (items, witnessed = true) => {
        this.lastTab = tab;
        const fields = Object.entries(items).map(([key, text]) => fieldOf(key, text));
        stored.look(Object.fromEntries(fields.filter(Boolean)), witnessed);
      },
      /** Statements as the screen reader gives them. */
      show: (...statements) => {
        this.log.push(`tab ${tab} shows ${JSON.stringify(statements)}`);
        this.lastTab = tab;
        page.journal.write({ direction: 'shown', statements });
      },
    };
  }

  /** From here on the database refuses writes, and with `everywhere` so does `storage.local`. */
  refuseWrites({ everywhere = false } = {}) {
    this.later('the disk fills', () => this.setFull(true, everywhere));
  }

  allowWrites() {
    this.later('the disk has room', async () => {
      this.setFull(false, false);
      for (const page of this.pages.values()) await this.deliver(page);
    });
  }

  /** The worker loses all that it held in memory. */
  restartWorker() {
    this.later('the worker restarts', () => this.start());
  }

  /** A new release is installed. */
  async update() {
    await this.drain();
    await this.extension.api.runtime.onInstalled.fire({ reason: 'update' });
    await this.settle();
  }

  turnOff() {
    this.later('the site is turned off', async () => {
      const origins = [...this.granted];
      this.granted.clear();
      await this.extension.api.permissions.onRemoved.fire({ origins });
    });
  }

  /** Sends a command as the extension's own pages do. */
  async command(command) {
    await this.drain();
    const { runtime } = this.extension.api;
    const [reply] = await runtime.onMessage.fire(command, { url: runtime.getURL('/app.html') });
    await this.settle();
    return reply;
  }

  setSettings(settings) {
    return this.extension.api.storage.local.set({ settings });
  }

  /** What is settled about the site, with its samples, found recipes and searches. */
  async knowledge() {
    await this.drain();
    return this.worker.readKnowledge(this.origin);
  }

  async site() {
    await this.drain();
    return this.worker.readSite(this.origin);
  }

  /** The site's series as the history lists them, oldest first. */
  async entries(limit?) {
    await this.drain();
    return (await this.worker.listEntries({ origin: this.origin, limit })).toReversed();
  }

  async audits(limit?) {
    return (await this.entries(limit)).map(({ audit }) => audit);
  }

  /** The stored series, oldest first, as `examine` and the exports take them. */
  async series() {
    return Promise.all((await this.entries()).map(({ id }) => this.worker.loadSeries(id)));
  }

  /** The audit of the series that a tab's toolbar shows. The tab is by default the last that did anything. */
  async shown(tab = this.lastTab) {
    const entries = await this.entries();
    const { shown } = await this.worker.readTab(tab);
    const audit = entries.find(({ id }) => id === shown)?.audit;
    return { ...audit, codes: audit?.findings.map(({ code }) => code) };
  }

  /** The button's `title`, `badge`, `colour` and `icon` in a tab, and how many series are `unseen`. */
  async toolbar(tab = this.lastTab) {
    await this.drain();
    return { ...this.extension.button(tab), unseen: await this.worker.countUnseen() };
  }

  /**
   * All that is stored, as text. `ever` adds what was written to extension storage and has gone since, and `disk` leaves
   * out session storage.
   */
  async dump({ ever = false, disk = false } = {}) {
    await this.drain();
    const { local, session } = this.extension.api.storage;
    const parts = (disk ? [local] : [local, session]).flatMap(({ items, written }) =>
      ever ? written : [...items].flat(),
    );
    const bytesAsText = (_, value) =>
      value instanceof ArrayBuffer || ArrayBuffer.isView(value)
        ? new TextDecoder().decode(value)
        : value instanceof Map || value instanceof Set
          ? [...value]
          : value;
    for (const { name } of await this.disk.indexedDB.databases()) {
      const db = await wrap(this.disk.indexedDB.open(name));
      for (const store of db.objectStoreNames)
        parts.push(JSON.stringify([store, await db.getAllKeys(store), await db.getAll(store)], bytesAsText));
      unwrap(db).close();
    }
    return parts.join('\n');
  }

  private start() {
    this.extension.dropListeners();
    this.worker = startWorker({
      api: this.extension.api,
      indexedDB: this.disk.indexedDB,
      now: () => this.reached,
      searchLimits: (samples) => (!samples || this.searches.push(samples.length)) && this.search,
      onError: (error) => this.disk.full || this.errors.push(error),
    });
  }

  private setFull(database, local) {
    this.disk.full = database;
    this.extension.api.storage.local.full = local;
  }

  private later(what, task) {
    this.log.push(what);
    this.queue.push({ time: this.clock, task });
  }

  private async load(page) {
    const old = this.pages.get(page.tab);
    const batches = old?.unstored.splice(0).map(leftBehind) ?? [];
    if (batches.some(({ readings }) => readings.length > 0)) {
      const parcel = { origin: this.origin, batches };
      // A page that is closing does not hear of a refusal.
      await this.extension.api.storage.local.set({ [PARCEL_PREFIX + old.document]: parcel }).catch(() => undefined);
    }
    this.pages.set(page.tab, page);
    await this.extension.navigate(page.tab, page.url);
    await this.deliver(page, []);
  }

  /** Sends a page's batches in order, and keeps those that the background could not store. */
  private async deliver(page, readings?) {
    if (readings) page.unstored.push({ type: 'capture', document: page.document, batch: page.batch++, readings });
    const sender = { origin: this.origin, url: page.url, frameId: 0, tab: { id: page.tab, url: page.url } };
    while (page.unstored.length > 0) {
      const reply = await this.worker.receiveBatch(structuredClone(page.unstored[0]), sender);
      if (reply.status === 'retry') {
        if (!this.disk.full) this.errors.push(new Error(`A batch was not stored. ${(await this.faults()).join()}`));
        return;
      }
      page.unstored.shift();
      if (reply.places) page.journal.places = reply.places;
      if (reply.pointed) page.journal.point(reply.pointed);
      if (reply.recall) page.journal.recall();
    }
  }

  private async faults() {
    const stored = await this.extension.api.storage.session.get(null);
    return Object.values(stored).filter((value) => typeof value === 'string');
  }

  private async settle() {
    await (this.awaitsSearch ? this.worker.searched() : this.worker.settled());
    for (const { id, audit } of this.disk.records.splice(0))
      for (const finding of audit.findings) {
        const list = finding.level === 'mismatch' ? this.accusations : finding.alert && this.alerts;
        const key = list && id + JSON.stringify(finding);
        if (!list || this.noted.has(key)) continue;
        this.noted.add(key);
        list.push(finding);
      }
    if (this.errors.length > 0) throw this.errors.splice(0)[0];
  }

  private async drain() {
    while (this.queue.length > 0) {
      const steps = [this.queue.shift()];
      const [{ page, task }] = steps;
      while (page && this.queue[0]?.page === page && steps.length < this.burst) steps.push(this.queue.shift());
      this.reached = steps.at(-1).time;
      if (task) {
        await task();
        // A listener may start work that nobody awaits. A batch takes its turn behind that work.
        await new Promise(setImmediate);
        await this.worker.receiveBatch({ type: 'capture', document: 'none', batch: 0, readings: [] }, {});
      } else
        await this.deliver(
          page,
          steps.map(({ reading }) => reading),
        );
      await this.settle();
    }
  }
}
