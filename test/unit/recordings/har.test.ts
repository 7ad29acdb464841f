import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { encode } from '@msgpack/msgpack';
import { describe, expect, test } from 'vitest';
import { FileSeries } from '../../../core/assemble/files/file-series';
import { audit } from '../../../core/examine';
import { writeCsv } from '../../../core/exports/csv';
import { openFile } from '../../../core/exports/file-reader';
import { writeProof } from '../../../core/exports/proof';
import { readBlobs } from '../../../core/exports/read';
import { pocket, swap } from '../../../scripts/practice-table/fairness';
import { Browser } from '../../harness/background';
import { Recorder, verifyTexts } from '../../harness/recorder';
import { Stake } from '../../operators/stake';
import { begin, deal, finish, game, play } from '../play/games';
import { at, CARDS, RUMMY } from '../play/sitting';

const [A, B, C] = ['a', 'b', 'c'].map((name) => game(name));
const seriesIn = async (...texts) => (await readBlobs(texts.map((text) => ({ blob: new Blob([text]) })))).series;
const verdictsOf = ({ series }) => series.map(({ verdict }) => verdict);
const problemsOf = async (...texts) => (await verifyTexts(...texts)).problems.map(({ code }) => code);

/** A recording of what `act` does on one page. */
function recording(act, origin?) {
  const recorder = new Recorder(origin);
  act(recorder.open(), recorder);
  return recorder;
}
const check = (act, origin?) => verifyTexts(recording(act, origin).text());
const honest = () => recording((page) => play(page, A));
const entryOf = ({ entries }, path) => entries.findLast(({ request }) => request.url.includes(path));

describe('written by a browser', () => {
  const fixture = (name) =>
    `${gunzipSync(readFileSync(new URL(`../../fixtures/recordings/${name}.har.gz`, import.meta.url)))}`;

  test.each(['chrome-websocket', 'chrome-eventsource', 'firefox-fetch', 'firefox-eventsource', 'playwright-websocket'])(
    '%s: an honest game is reproduced, and one with a stacked hand is a mismatch',
    async (name) => {
      const verification = await verifyTexts(fixture(name));
      expect(verdictsOf(verification)).toEqual(['reproduced', 'mismatch']);
      expect(verification).toMatchObject({ rounds: { matched: 5, mismatched: 1, unchecked: 0 }, problems: [] });
      expect(verification.findings[0].code).toBe('outcome-mismatch');
    },
  );

  test('chrome-fetch: the bets of a page whose bodies Chrome dropped on leaving it stay unanswered', async () => {
    const { series } = await verifyTexts(fixture('chrome-fetch'));
    expect(series).toMatchObject([{ verdict: 'mismatch', rounds: { matched: 2 } }, { verdict: 'waiting' }]);
    expect(series[1].findings).toContainEqual(expect.objectContaining({ code: 'round-unanswered' }));
  });

  test.each([
    ['firefox-websocket', 'recording-no-frames'],
    ['playwright-eventsource', 'recording-no-bodies'],
  ])('%s says what the browser left out', async (name, code) => {
    expect(await problemsOf(fixture(name))).toEqual([code]);
  });

  test.each(['chrome-detours', 'firefox-detours', 'playwright-detours'])(
    '%s: a preflight, a redirect and a service worker make no second bet',
    async (name) => {
      const verification = await verifyTexts(fixture(name));
      expect(verification).toMatchObject({ verdict: 'reproduced', rounds: { matched: 4, unchecked: 0 }, problems: [] });
    },
  );
});

describe('order', () => {
  test('comes from the times, not from the places in the file', async () => {
    const recorder = honest();
    recorder.entries.reverse();
    expect(await verifyTexts(recorder.text())).toMatchObject({ verdict: 'reproduced', rounds: { matched: 2 } });
  });

  test('has a reply at its end, after requests that began later', async () => {
    const recorder = recording((page) => {
      const answer = page.ask('/api/new-game', {});
      page.http('/api/client-seed', { clientSeed: A.clientSeed }, {});
      answer({ gameId: A.gameId, commitment: A.hash });
      deal(page, A, 0);
      finish(page, A);
    });
    const [{ events }] = await seriesIn(recorder.text());
    const kinds = events.map(({ kind }) => kind);
    expect(kinds.indexOf('client-seed')).toBeLessThan(kinds.indexOf('commitment'));
  });

  /** Games whose replies all come on one event stream, saved as Firefox saves it. */
  function untimed(games, act = play) {
    return recording((page, recorder) => {
      const stream = recorder.answer(recorder.add('/events'), '', 200, 'text/event-stream');
      const http = (path, body, reply) => {
        page.ask(path, body)('', 204);
        stream.response.content.text += `data: ${JSON.stringify(reply)}\n\n`;
      };
      for (const played of games) act({ http }, played);
    }).text();
  }

  test('is inferred for a stream with no times', async () => {
    expect(verdictsOf(await verifyTexts(untimed([A, B, C])))).toEqual(['reproduced', 'reproduced', 'reproduced']);
  });

  test('that was only inferred accuses nobody of changing a client seed', async () => {
    const changeSeed = (page, played) => {
      const { gameId, clientSeed } = played;
      begin(page, { ...played, clientSeed: B.clientSeed });
      page.http('/api/deal', { gameId }, { gameId, clientSeed, nonce: 0, deck: played.deck(0) });
      finish(page, played);
    };
    expect((await check((page) => changeSeed(page, A))).findings[0].code).toBe('client-seed-changed');
    const verification = await verifyTexts(untimed([A], changeSeed));
    expect(verification).toMatchObject({ verdict: 'incomplete', problems: [{ code: 'recording-untimed' }] });
  });
});

describe('bodies', () => {
  test.each([
    ['text', (message) => message],
    ['bytes that hold text', (message) => Buffer.from(JSON.stringify(message))],
    ['MessagePack', (message) => encode(message)],
  ])('in %s are read over HTTP and from a socket', async (_, wire) => {
    const overHttp = (page) => ({ http: (path, body, reply) => page.http(path, wire(body), wire(reply)) });
    const overSocket = (page) => ({
      http: (path, body, reply) => [page.send(wire({ type: path.slice(5), ...body })), page.push(wire(reply))],
    });
    for (const over of [overHttp, overSocket]) {
      expect(await check((page) => play(over(page), A))).toMatchObject({
        verdict: 'reproduced',
        rounds: { matched: 2 },
      });
    }
  });

  test('may be a form’s fields, or an event stream that answers one request', async () => {
    const recorder = honest();
    entryOf(recorder, 'client-seed').request.postData = { params: [{ name: 'clientSeed', value: A.clientSeed }] };
    entryOf(recorder, 'client-seed').response.content.text = '{}';
    const { content } = entryOf(recorder, 'deal').response;
    content.text = `event: dealt\ndata: ${content.text}\n\n`;
    expect(await verifyTexts(recorder.text())).toMatchObject({ verdict: 'reproduced', rounds: { matched: 2 } });
  });

  test.each([
    ['labels', `<dl><dt>Server seed hash</dt><dd>${A.hash}</dd></dl>`],
    ['a JSON script', `<script type="application/json">${JSON.stringify({ serverSeedHash: A.hash })}</script>`],
  ])('include the document itself, with its hash in %s', async (_, markup) => {
    const recorder = new Recorder();
    const page = recorder.open(1, '/play', `<!doctype html><html><body>${markup}</body></html>`);
    page.http('/api/client-seed', { clientSeed: A.clientSeed }, {});
    deal(page, A, 0);
    finish(page, A);
    const [{ events }] = await seriesIn(recorder.text());
    expect(events[0]).toMatchObject({ kind: 'commitment', hash: A.hash });
    expect((await verifyTexts(recorder.text())).verdict).toBe('reproduced');
  });

  test.each([
    [undefined, 'reproduced'],
    ['outcome', 'mismatch'],
  ])('of an operator are read by its profile (cheat: %s)', async (cheat, verdict) => {
    const [site, recorder] = [new Stake('recorded'), new Recorder('https://mirror.test')];
    const page = recorder.open();
    async function send(path, body) {
      const reply = site.answer(path, body);
      page.http(path, body, reply);
      return reply;
    }
    await site.look(send);
    for (const [place, game] of ['dice', 'mines', 'dice', 'keno', 'dice', 'dice', 'dice'].entries()) {
      if (cheat && place === 4) site.cheats.add(cheat);
      await site.bet(send, { game });
    }
    await site.rotate(send, 'my own seed');
    await site.reveal(send);
    expect((await verifyTexts(recorder.text())).series).toMatchObject([{ verdict, scheme: 'stake/dice' }]);
  });

  test('that are all missing are named as the reason why nothing was found', async () => {
    const recorder = honest();
    for (const { response } of recorder.entries) response.content.text = undefined;
    expect(await problemsOf(recorder.text())).toEqual(['recording-no-bodies']);
    expect(await problemsOf(recording(() => {}).text())).toEqual(['recording-no-game']);
  });

  test('of scripts and images are not read', async () => {
    const verification = await check((page, recorder) => {
      const example = JSON.stringify({ commitment: B.hash, serverSeed: C.seed, nonce: 0, deck: C.deck(0) });
      recorder.answer(recorder.add('/a.js'), example, 200, 'text/javascript');
      recorder.answer(recorder.add('/a.png', { _resourceType: 'image' }), example, 200, 'x-unknown');
      play(page, A);
    });
    expect(verdictsOf(verification)).toEqual(['reproduced']);
  });
});

describe('a site’s games are judged together', () => {
  function rummy(page, played, stacked = false) {
    begin(page, played);
    for (const nonce of stacked ? [0] : [0, 1]) {
      const hand = at(played.deck(nonce), RUMMY);
      const dealt = stacked ? hand.map((card, place) => (place < 3 ? played.deck(nonce)[40 + place] : card)) : hand;
      page.http('/api/deal', { gameId: played.gameId }, { gameId: played.gameId, nonce, hand: dealt });
    }
    finish(page, played);
  }

  test('so a layout from later games, or from another recording, catches a stacked hand', async () => {
    const first = recording((page) => rummy(page, A, true), CARDS);
    expect((await verifyTexts(first.text())).verdict).toBe('incomplete');
    const later = new Recorder(CARDS);
    later.wait(60_000);
    for (const played of [B, C]) rummy(later.open(), played);
    const verification = await verifyTexts(later.text(), first.text());
    expect(verdictsOf(verification)).toEqual(['mismatch', 'reproduced', 'reproduced']);

    const [stacked] = await seriesIn(later.text(), first.text());
    expect((await verifyTexts(writeProof([stacked]))).findings[0].code).toBe('outcome-mismatch');
  });

  test('but a card is not held against a game in which a reply was not saved', async () => {
    const recorder = recording((page) => {
      for (const played of [A, B, C]) {
        const { gameId, deck } = played;
        begin(page, played);
        for (const nonce of [0, 1]) {
          page.http('/api/deal', { gameId }, { gameId, nonce, hand: at(deck(nonce), RUMMY) });
          for (const place of [20, 21, 22, 23])
            page.http('/api/draw', { gameId }, { gameId, card: deck(nonce)[place] });
        }
        finish(page, played);
      }
    }, CARDS);
    const { content } = recorder.entries.at(-3).response;
    content.text = JSON.stringify({ gameId: C.gameId, card: C.deck(1)[45] });
    expect((await verifyTexts(recorder.text())).findings[0]).toMatchObject({ code: 'outcome-mismatch' });
    // The same wrong card is no more than an alert once a draw before it is missing.
    recorder.entries.at(-4).response.content.text = undefined;
    expect((await verifyTexts(recorder.text())).findings[0]).toMatchObject({ code: 'layout-differs', alert: true });
  });

  test('and fields that only hashing explains are found', async () => {
    const verification = await check((page) => {
      for (const { gameId, hash, clientSeed, seed, deck } of [A, B]) {
        page.http('/api/new-game', { zork: clientSeed }, { gameId, blip: hash });
        for (const nonce of [0, 1]) page.http('/api/deal', { gameId }, { gameId, nonce, deck: deck(nonce) });
        page.http('/api/finish', { gameId }, { gameId, quux: seed });
      }
    });
    expect(verification.series).toMatchObject(
      [A, B].map(({ hash, clientSeed }) => ({ verdict: 'reproduced', commitment: hash, clientSeed })),
    );
  });

  test('whatever host they are sent to, but apart from those of another site’s page', async () => {
    const verification = await check((page, recorder) => {
      play({ http: (path, ...rest) => page.http(`https://api.example.test${path}`, ...rest) }, A);
      const chat = recorder.open(1, 'https://chat.test/widget');
      chat.http('https://chat.test/poll', {}, { result: 3, nonce: 1 });
      play(recorder.open(1, 'https://other.test/'), B);
    });
    expect(verification.series.map(({ origin }) => origin)).toEqual(['https://suitedgames.com', 'https://other.test']);
  });

  test('and once, where two exports overlap', async () => {
    const recorder = honest();
    const early = recorder.text();
    play(recorder.open(), B);
    const verification = await verifyTexts(recorder.text(), early, early);
    expect(verification).toMatchObject({ verdict: 'reproduced', rounds: { matched: 4, unchecked: 0 }, problems: [] });
  });

  test('but one recording with no game does not pass on the strength of another', async () => {
    const empty = new Recorder();
    empty.wait(60_000);
    empty.open();
    expect((await verifyTexts(honest().text(), empty.text())).problems).toEqual([
      { code: 'recording-no-game', file: 'file-2' },
    ]);
  });
});

describe('the account', () => {
  const pair = ({ hash, clientSeed }) => ({
    serverSeedHash: hash,
    clientSeed,
    nonce: 0,
    scheme: 'generic/draw',
    outcomes: 37,
  });
  const rotate = (page, from, to) =>
    page.http('/api/rotate', { clientSeed: to.clientSeed }, { ...pair(to), previousServerSeed: from.seed });
  function sitting(page, verb = 'bet') {
    page.http('/api/seeds', undefined, pair(A));
    rotate(page, A, B);
    for (const nonce of [0, 1, 2])
      page.http(`/api/${verb}`, { amount: 1 }, { nonce, outcomes: 37, pocket: pocket(B.seed, B.clientSeed, nonce) });
    rotate(page, B, C);
  }

  test('leaves out the pairs before and after play', async () => {
    expect(await check(sitting)).toMatchObject({ verdict: 'reproduced', series: [{ commitment: B.hash }] });
  });

  test('is not opened by a refused bet', async () => {
    const refused = (page) => [sitting(page), page.ask('/api/bet', { amount: 1 })({ error: 'No funds' }, 400)];
    expect((await check(refused)).verdict).toBe('reproduced');
  });

  test.each([
    ['after the last reveal', (page) => [sitting(page), page.ask('/api/bet', { amount: 1 })]],
    [
      'under a name that only its earlier rounds explain',
      (page) => [sitting(page, 'zork'), page.ask('/api/zork', { amount: 1 })],
    ],
    ['before any hash', (page, recorder) => [page.ask('/api/bet', { amount: 1 }), sitting(recorder.open())]],
    ['when no game is open', (page) => [play(page, A), page.ask('/api/deal', { gameId: 'next' })]],
    [
      'in a game that could not be read',
      (page) => [sitting(page), page.http('/api/zork', { amount: 1 }, { blip: '?' }), rotate(page, C, game('d'))],
    ],
  ])('does not close with a bet that has no result, %s', async (_, act) => {
    const recorder = recording(act);
    expect(['incomplete', 'waiting']).toContain((await verifyTexts(recorder.text())).verdict);
    const proof = writeProof(await seriesIn(recorder.text()));
    expect(['incomplete', 'waiting']).toContain((await verifyTexts(proof)).verdict);
  });

  test('does not close when the browser dropped one result', async () => {
    const recorder = honest();
    entryOf(recorder, 'deal').response.content.text = undefined;
    const { verdict, findings } = await verifyTexts(recorder.text());
    expect([verdict, findings[0].code]).toEqual(['incomplete', 'round-unanswered']);
  });
});

describe('a seed', () => {
  const unfinished = (cards?) => recording((page) => [begin(page, A), deal(page, A, 0, cards)]).text();

  test.each([`${A.seed}\n`, `Server seed: ${A.seed}`, `${A.hash} ${A.seed}`])(
    'may come in another file (%#)',
    async (text) => {
      expect((await verifyTexts(unfinished())).verdict).toBe('waiting');
      expect(await verifyTexts(unfinished(), text)).toMatchObject({
        series: [{ verdict: 'reproduced' }],
        problems: [],
      });
      expect((await verifyTexts(text, unfinished(swap(A.deck(0), 1, 30)))).verdict).toBe('mismatch');
    },
  );

  test('in a recording opens another file’s commitment', async () => {
    const row = { scheme: 'suited/shuffle-v2', commitment: A.hash, clientSeed: 'x', nonce: 0, outcome: A.deck(0) };
    expect(verdictsOf(await verifyTexts(JSON.stringify(row), honest().text()))).toEqual(['reproduced', 'mismatch']);
  });
});

describe('what is kept', () => {
  const announced = { extra: { shuffleVersion: 2 } };

  test('is Reproduced where live play is Verified, and stays so when saved, exported and read back', async () => {
    const live = new Browser();
    play(live.open(), A, announced);
    expect((await live.audits())[0].verdict).toBe('verified');

    const [series] = await seriesIn(recording((page) => play(page, A, announced)).text());
    const { events, ...header } = series;
    const browser = new Browser();
    for (const _ of [1, 2]) await browser.command({ type: 'save', parts: [{ header, events, from: 0, last: true }] });
    await browser.update();
    const stored = await browser.series();
    expect([...(await browser.audits()), audit(stored[0])].map(({ verdict }) => verdict)).toEqual([
      'reproduced',
      'reproduced',
    ]);
    for (const text of [writeProof(stored), writeCsv(stored)]) {
      const [read] = (await verifyTexts(text)).series;
      expect([read.verdict, read.exporter]).toEqual(['reproduced', undefined]);
    }
  });

  test('has no header, cookie, token or amount', async () => {
    const recorder = new Recorder();
    const page = recorder.open(1, '/play?session=PRIVATE1');
    const http = (path, body, reply) =>
      page.http(
        `${path}?token=PRIVATE2`,
        { ...body, csrf: 'PRIVATE3PRIVATE3', amount: 765.4321 },
        { ...reply, balance: 765.4321, email: 'PRIVATE@a.test' },
      );
    play({ http }, A);
    for (const { request, response } of recorder.entries) {
      request.headers = [...request.headers, { name: 'Authorization', value: 'Bearer PRIVATE4' }];
      request.cookies = [{ name: 'sid', value: 'PRIVATE5' }];
      response.headers.push({ name: 'Set-Cookie', value: 'sid=PRIVATE6' });
    }
    const series = await seriesIn(recorder.text());
    expect(series.map((each) => audit(each).verdict)).toEqual(['reproduced']);
    expect(JSON.stringify(series)).not.toMatch(/PRIVATE|765\.4321/);
  });
});

describe('the file', () => {
  const text = honest().text();

  test.each([
    ['with a byte order mark and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['on one line', JSON.stringify(JSON.parse(text))],
    ['with its pages last', JSON.stringify({ log: { entries: JSON.parse(text).log.entries, pages: [{ id: '"]' }] } })],
  ])('is read %s', async (_, variant) => {
    expect(await verifyTexts(variant)).toMatchObject({ verdict: 'reproduced', problems: [] });
  });

  test.each([1, 7])('is read in pieces of %i characters', (size) => {
    const padded = text.replace('"version"', `"comment": "${' '.repeat(66_000)}", "version"`);
    const read = (length) => {
      const input = new FileSeries();
      const reader = openFile(input);
      for (let from = 0; from < padded.length; from += length) reader.push(padded.slice(from, from + length));
      reader.end();
      return input.recordings[0].exchanges;
    };
    expect(read(size)).toEqual(read(padded.length));
    expect(read(size)).toHaveLength(6);
  });

  test('never passes when it is cut short', async () => {
    const end = text.lastIndexOf(']');
    for (let length = 40; length <= end; length += Math.min(97, Math.max(1, end - length))) {
      expect(await problemsOf(text.slice(0, length)), `${length}`).toContain('cut-short');
    }
  });

  test.each([
    ['startedDateTime', (entry) => Object.assign(entry, { startedDateTime: 'yesterday' })],
    ['response.content.text', (entry) => Object.assign(entry.response.content, { encoding: 'base64' })],
  ])('names the line of an entry with a bad %s', async (field, spoil) => {
    const recorder = honest();
    spoil(entryOf(recorder, 'client-seed'));
    const [problem] = (await verifyTexts(recorder.text())).problems;
    expect(problem).toMatchObject({ code: 'recording-invalid', field });
    expect(
      recorder
        .text()
        .split('\n')
        .slice(problem.line, problem.line + 6)
        .join(),
    ).toContain('client-seed');
  });

  test('is refused past its limit', () => {
    const input = new FileSeries();
    const reader = openFile(input);
    reader.push(text);
    const padding = ' '.repeat(1_000_000);
    for (let count = 0; count < 500; count++) reader.push(padding);
    expect(input.problems).toMatchObject([{ code: 'recording-too-large', limit: 500_000_000 }]);
  });
});

describe('a rigged deal is not lost', () => {
  function rigged() {
    const recorder = recording((page) => {
      begin(page, A);
      deal(page, A, 0);
      page.http('/api/deal', { gameId: A.gameId }, { gameId: A.gameId, nonce: 1, deck: swap(A.deck(1), 3, 40) });
      finish(page, A);
    });
    return { recorder, first: recorder.entries.at(-3), last: recorder.entries.at(-2) };
  }

  test.each([
    ['Chrome', { _resourceType: 'fetch' }, []],
    ['Firefox', { _resourceType: undefined }, [{ name: 'Sec-Fetch-Dest', value: 'empty' }]],
  ])('when %s fetched it with a script’s content type', async (_, fields, headers) => {
    const { recorder, last } = rigged();
    Object.assign(last, fields);
    last.request = { method: 'GET', url: last.request.url, headers: [...last.request.headers, ...headers] };
    last.response.content.mimeType = 'text/javascript';
    expect(verdictsOf(await verifyTexts(recorder.text()))).toEqual(['mismatch']);
  });

  test('when it names no page and overlaps another with a different reply', async () => {
    const { recorder, first, last } = rigged();
    last.request.url = first.request.url;
    last.pageref = undefined;
    first.time = 2;
    last.startedDateTime = new Date(Date.parse(first.startedDateTime) + 1).toISOString();
    last.time = 2;
    expect(verdictsOf(await verifyTexts(recorder.text()))).toEqual(['mismatch']);
  });
});

test('a real script is not read, even if the page fetched it', async () => {
  const verification = await check((page, recorder) => {
    const source = `// Server seed hash: ${B.hash}\n// Server seed: ${C.seed}`;
    recorder.answer(recorder.add('/a.js', { _resourceType: 'fetch' }), source, 200, 'text/javascript');
    play(page, A);
  });
  expect(verdictsOf(verification)).toEqual(['reproduced']);
});
