import { encode as msgpack } from '@msgpack/msgpack';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { DECODERS } from '../../../core/decode/formats';
import { Journal } from '../../../core/read/traffic/journal';
import { Traffic } from '../../../core/read/traffic/traffic';
import { frameOf, messagesOf, SITE } from '../../formats/decode';
import { gameOf } from '../../formats/game';
import { WIRES } from '../../formats/wires';
import { Browser } from '../../harness/background';

afterEach(() => vi.useRealTimers());

function slowLoader() {
  const loader = { loads: 0 };
  loader.load = () => {
    loader.loads += 1;
    return new Promise((resolve, reject) => Object.assign(loader, { resolve, reject }));
  };
  loader.finish = async (end = () => loader.resolve?.(DECODERS)) => {
    end();
    await null;
  };
  return loader;
}

/** A document whose screen, like the real one, reports what it shows only when it is asked to. */
function documentWith(decoders) {
  const page = { readings: [], now: 0, showing: [] };
  const journal = new Journal({ now: () => page.now, url: () => SITE, send: (reading) => page.readings.push(reading) });
  journal.catchUp = () => journal.write({ direction: 'shown', statements: page.showing.splice(0) });
  return Object.assign(page, { journal, traffic: new Traffic(journal, [], SITE, decoders) });
}

/** Ticks say only what came before what. */
function inOrder(readings) {
  const ticks = [...new Set(readings.flatMap(({ tick, request }) => [tick, request?.tick ?? tick]))].sort(
    (a, b) => a - b,
  );
  return JSON.parse(JSON.stringify(readings, (key, value) => (key === 'tick' ? ticks.indexOf(value) : value)));
}

test.each(['MessagePack frames', 'gzip around JSON', 'SvelteKit form actions'])(
  'in %s the readings are the same, whenever the decoders come and whatever the screen shows meanwhile',
  async (format) => {
    const messages = await messagesOf(WIRES[format], gameOf(format));
    const places = fc.nat(messages.length - 1);
    const check = async (comeAt, showAt) => {
      const loader = slowLoader();
      const pages = [documentWith(DECODERS), documentWith(loader)];
      for (const [place, message] of messages.entries()) {
        for (const page of pages) {
          page.now += 100;
          if (showAt.includes(place)) page.showing.push({ commitment: String(place).padStart(64, 'a') });
          page.traffic.take(message);
        }
        if (place >= comeAt) await loader.finish();
      }
      expect(inOrder(pages[1].readings)).toEqual(inOrder(pages[0].readings));
      expect(loader.loads).toBe(1);
    };
    await fc.assert(fc.asyncProperty(places, fc.array(places, { maxLength: 3 }), check), { seed: 12, numRuns: 40 });
  },
);

const [begin, seed, deal, , finish] = gameOf('late');
const commitment = begin.answer.serverSeedHash;
const HASH = {
  'in a binary frame': (page) => page.push(msgpack(begin.answer)),
  'in JSON': (page) => page.push(begin.answer),
  'on the screen': (page) => page.show({ commitment, gameId: begin.answer.gameId }),
};

async function verdictOf(...steps) {
  const browser = new Browser();
  const loader = slowLoader();
  browser.decoders = loader;
  const page = browser.open();
  for (const step of steps) step(page);
  page.push(msgpack(deal.answer));
  page.push(msgpack(finish.answer));
  await loader.finish();
  const { verdict, codes } = await browser.shown();
  return { verdict, codes };
}

const bet = (page) => page.send(msgpack({ type: 'deal', ...seed.input }));

test.each(Object.keys(HASH))('a hash %s keeps its side of a bet that had to wait', async (where) => {
  const hello = (page) => page.push(msgpack({ type: 'hello' }));
  expect((await verdictOf(hello, HASH[where], bet)).verdict).toBe('verified');
  const late = await verdictOf(bet, HASH[where]);
  expect(late).toMatchObject({ verdict: 'reproduced', codes: expect.arrayContaining(['commitment-not-witnessed']) });
});

test('a bet that is sent as a blob is dated when it was sent, not when the blob was read', async () => {
  const announce = (page) => page.tap('blob', 7, '', '', '/ws');
  const fill = (page) => page.tap('send', 7, msgpack({ type: 'deal', ...seed.input }), '', '/ws');
  expect((await verdictOf(HASH['in JSON'], announce, fill)).verdict).toBe('verified');
  expect((await verdictOf(announce, HASH['in JSON'], fill)).codes).toContain('commitment-not-witnessed');
});

test.each([
  ['they fail to load', (_, loader) => loader.finish(() => loader.reject(new Error('No background')))],
  ['they take too long', () => vi.advanceTimersByTime(10_000)],
  ['the page is left', (page) => page.traffic.flush()],
])('what waited for the decoders is marked as unread if %s, and the rest is kept', async (_, end) => {
  vi.useFakeTimers();
  const loader = slowLoader();
  const page = documentWith(loader);
  page.traffic.take(frameOf(msgpack(deal.answer)));
  page.traffic.take(frameOf(JSON.stringify(finish.answer)));
  expect(page.readings).toEqual([]);
  await end(page, loader);
  expect(page.readings).toMatchObject([{ overflow: true }, { statements: [finish.answer] }]);
});

test.each([
  '[{"id":1,"seat":2},{"id":2,"seat":1}]',
  '{"type":"success","data":{"note":"1 < 2"}}',
  '42["deal",{"hand":["AS","KD"]}]',
  '3',
  'Nonce: 3',
  Buffer.from('{"name":"Zoë ♠"}'),
  Buffer.from('{"name":"Zoë"}', 'latin1'),
])('%s needs no decoders', (body) => {
  const loader = slowLoader();
  documentWith(loader).traffic.take(frameOf(body));
  expect(loader.loads).toBe(0);
});
