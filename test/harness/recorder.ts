// Writes what pages do as a HAR file in the shape of Chrome's, and judges such files as the command does.
import { Verifier } from '../../core/exports/verifier';

const START = Date.UTC(2026, 11, 1, 12);

function contentOf(body) {
  if (body instanceof Uint8Array) return { text: Buffer.from(body).toString('base64'), encoding: 'base64' };
  return { text: typeof body === 'string' ? body : (JSON.stringify(body) ?? '') };
}

/** Has the `open` and `wait` of the harness's `Browser`, so that the same play can go to either. */
export class Recorder {
  entries = [];
  pages = [];
  clock = START;

  constructor(readonly origin = 'https://suitedgames.com') {}

  wait(ms) {
    this.clock += ms;
  }

  /** Adds an entry that begins now. */
  add(url, fields = {}, request = {}) {
    const entry = {
      startedDateTime: new Date(++this.clock).toISOString(),
      time: 0,
      request: { method: 'GET', url: new URL(url, this.origin).href, headers: [], ...request },
      response: { status: 0, headers: [], redirectURL: '', content: { size: 0, mimeType: 'x-unknown' } },
      ...fields,
    };
    this.entries.push(entry);
    return entry;
  }

  /** Ends an entry now. */
  answer(entry, reply, status = 200, mimeType = 'application/json') {
    const content = contentOf(reply);
    entry.time = ++this.clock - Date.parse(entry.startedDateTime);
    Object.assign(entry.response, { status, content: { size: content.text.length, mimeType, ...content } });
    return entry;
  }

  open(_tab = 1, path = '/', html = '<!doctype html>') {
    const [pageref, url] = [`page_${this.pages.length + 1}`, new URL(path, this.origin).href];
    this.pages.push({ id: pageref, title: url });
    this.answer(this.add(url, { pageref, _resourceType: 'document' }), html, 200, 'text/html');
    const headers = [{ name: 'Referer', value: url }];
    let socket: { _webSocketMessages } | undefined;

    const ask = (path, body?) => {
      const posted = body === undefined ? {} : { method: 'POST', postData: contentOf(body) };
      const entry = this.add(path, { pageref, _resourceType: 'fetch' }, { headers, ...posted });
      return (reply?, status = 200) => this.answer(entry, reply, status);
    };
    const frame = (type) => (body) => {
      socket ??= this.add(
        new URL('/ws', url).href.replace('http', 'ws'),
        { pageref, _resourceType: 'websocket', _webSocketMessages: [] },
        { headers: [{ name: 'Origin', value: new URL(url).origin }] },
      );
      const { text, encoding } = contentOf(body);
      socket._webSocketMessages.push({ type, time: ++this.clock / 1000, opcode: encoding ? 2 : 1, data: text });
    };
    const exchanges = new Map();
    /** As `Browser`'s. A body in pieces is saved whole, with the time of its last. */
    const tap = (kind, id, body, detail, path) => {
      const [method, action] = detail.split(' ');
      const named = action ? [...headers, { name: 'Next-Action', value: action }] : headers;
      const held = exchanges.get(id);
      if (kind === 'request')
        exchanges.set(id, {
          entry: this.add(path, { pageref }, { method, headers: named, postData: contentOf(body) }),
          pieces: [],
        });
      else if (kind === 'send' || kind === 'frame') frame(kind === 'send' ? 'send' : 'receive')(body);
      else if (kind === 'chunk' || kind === 'reply') {
        held.pieces.push(body);
        this.answer(held.entry, typeof body === 'string' ? held.pieces.join('') : Buffer.concat(held.pieces));
      }
    };
    return {
      tap,
      ask,
      http: (path, body, reply) => ask(path, body)(reply),
      send: frame('send'),
      push: frame('receive'),
    };
  }

  text() {
    const { pages, entries } = this;
    return JSON.stringify({ log: { version: '1.2', creator: { name: 'WebInspector' }, pages, entries } }, null, 2);
  }
}

/** From here on, what the browser's pages send and receive is recorded too. */
export function record(browser) {
  const recorder = new Recorder(browser.origin);
  const [open, wait] = [browser.open.bind(browser), browser.wait.bind(browser)];
  browser.wait = (ms) => [wait(ms), recorder.wait(ms)];
  browser.open = (...place) => {
    const [live, recorded] = [open(...place), recorder.open(...place)];
    const both =
      (first, second) =>
      (...values) => [first(...values), second(...values)];
    return {
      ...live,
      ...Object.fromEntries(['tap', 'http', 'send', 'push'].map((name) => [name, both(live[name], recorded[name])])),
      ask: (...values) => both(live.ask(...values), recorded.ask(...values)),
    };
  };
  return recorder;
}

/** What `fair-witness verify --json` says of these files. */
export function verifyTexts(...texts) {
  const verifier = new Verifier([], { rarest: 2 });
  for (const [index, text] of texts.entries()) {
    const reader = verifier.open(`file-${index + 1}`);
    reader.push(text);
    reader.end();
  }
  return verifier.finish();
}
