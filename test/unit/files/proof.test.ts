import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { writeProof } from '../../../core/exports/proof';
import * as format from '../../../core/exports/proof-format';
import { readInput } from '../../../core/exports/read';
import { STANDARD_DECK } from '../../../core/model/cards';
import * as cardsSeen from '../../../core/model/cards-seen';
import * as events from '../../../core/model/events';
import * as knowledge from '../../../core/model/knowledge';
import { Recipe } from '../../../core/model/recipe';
import * as values from '../../../core/model/values';
import { deriveClientSeed } from '../../../core/stamps/derive';
import { requestStamp } from '../../../core/stamps/request';
import { describeProblem } from '../../../core/ui/input-errors';
import { hashOf, shuffleV2 } from '../../../scripts/practice-table/fairness';
import { makeAuthority } from '../../harness/time-stamp-authority';
import * as samples from './samples';

const { CLIENT, HASH, RECIPE, SEED, capturedGame, codes, diceRow, jsonLines, many, stamped, tally, verify } = samples;

/** RFC 8785 for JSON with no key that is a number, written from the RFC. */
const canonical = (value) =>
  JSON.stringify(value, (_, item) =>
    item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );

function edited(proof, change) {
  const { digest: _, ...body } = JSON.parse(proof);
  change(body);
  return canonical({ ...body, digest: createHash('sha256').update(canonical(body)).digest('hex') });
}

const HONEST = writeProof([capturedGame()]);
const RIGGED = writeProof([capturedGame({ stacked: 1 })]);

describe('a proof', () => {
  test('is canonical JSON with its digest, and is the same when exported again', () => {
    expect(edited(HONEST, () => {})).toBe(HONEST);
    expect(writeProof(readInput(HONEST).series)).toBe(HONEST);
  });

  test('is Reproduced at best, and reports apart what its exporter witnessed', async () => {
    const result = await verify(JSON.stringify(JSON.parse(HONEST), null, 2));
    expect(result).toMatchObject({ verdict: 'reproduced', rounds: tally(3), problems: [] });
    expect(result.series).toMatchObject([{ source: 'proof', exporter: { source: 'captured', verdict: 'verified' } }]);
  });

  test('holds fairness facts only', () => {
    expect(HONEST).not.toMatch(/stored-id/);
  });

  test('has its verdict ignored', async () => {
    const flattering = edited(RIGGED, ({ series: [game] }) => {
      game.verdict = 'verified';
      game.recomputed.rounds[1] = { status: 'matched', nonce: 1, expected: game.events[4].outcome };
    });
    expect((await verify(flattering)).findings[0]).toMatchObject({ code: 'outcome-mismatch', positions: ['2', '40'] });
    const slander = edited(HONEST, ({ series: [game] }) => Object.assign(game, { verdict: 'mismatch' }));
    expect((await verify(slander)).verdict).toBe('reproduced');
  });

  test('of a file keeps the file’s verdict, gaps and repeats and all', async () => {
    const { series } = readInput(jsonLines([diceRow(9), diceRow(2), diceRow(2), diceRow(0, 'another')]));
    expect(await verify(writeProof(series))).toMatchObject({ verdict: 'reproduced', rounds: tally(4), problems: [] });
  });

  test('carries its recipe, marked, and no recipe can pose as a built-in scheme', async () => {
    const proof = writeProof(readInput(jsonLines(many(2, samples.recipeRow)), { recipes: [RECIPE] }).series);
    const result = await verify(proof);
    expect(result).toMatchObject({ verdict: 'reproduced', rounds: tally(2) });
    expect(codes(result.findings)).toContain('own-recipe');
    const posing = edited(proof.replaceAll(RECIPE.id, 'stake/dice'), () => {});
    expect((await verify(posing)).problems).toMatchObject([{ code: 'proof-invalid', field: 'series.0.recipes.0.id' }]);
  });

  test('of a long series is canonical too, and still notices an edit', async () => {
    const proof = writeProof(readInput(jsonLines(many(10_001, diceRow))).series);
    expect(edited(proof, () => {})).toBe(proof);
    expect(await verify(proof)).toMatchObject({ verdict: 'reproduced', rounds: tally(10_001), problems: [] });
    const changed = edited(proof, ({ series }) => Object.assign(series[0].events[9000], { outcome: '101.00' }));
    expect((await verify(changed)).rounds).toEqual(tally(10_000, 1));
  });

  test('of a deal seen in part gives its deck, and where each card belongs in it', async () => {
    const proof = writeProof([samples.partlySeenGame({ rigged: 2 })]);
    expect(JSON.parse(proof).series[0].recomputed.rounds[2]).toEqual({
      status: 'mismatched',
      nonce: 2,
      expected: shuffleV2(SEED, CLIENT, 2),
      places: [...many(10, (card) => 2 * card), 20, 21],
    });
    const [series] = (await verify(proof)).series;
    expect(series).toMatchObject({ verdict: 'mismatch', rounds: tally(3, 1), cardsSeen: 48, cardsCompared: 48 });
  });

  test('of a seed that was mixed up with the next line’s accuses nobody either', async () => {
    const [first] = readInput(jsonLines([{ ...diceRow(0), serverSeed: 'earlier' }, diceRow(0)])).series;
    expect(await verify(writeProof([first]))).toMatchObject({ verdict: 'incomplete', problems: [] });
  });

  test('can hold a seed with half a surrogate pair', async () => {
    const proof = writeProof([capturedGame({ clientSeed: 'a\ud800' })]);
    expect(await verify(proof)).toMatchObject({ verdict: 'reproduced', problems: [] });
  });

  test.each([
    [HONEST.replace('rummy', 'poker'), { code: 'proof-digest' }],
    [edited(HONEST, (proof) => proof.series.pop()), { code: 'proof-invalid', field: 'series' }],
    [edited(HONEST, (proof) => proof.series[0].events.reverse()), { code: 'proof-invalid' }],
    [edited(HONEST, (proof) => proof.series[0].events.splice(5, 1)), { code: 'proof-results' }],
    [edited(HONEST, (proof) => Object.assign(proof.series[0].events[0], { links: 1e12 })), { code: 'too-many-links' }],
    ['{"format":"fair-witness-proof","version":5,"games":[]}', { code: 'proof-newer', value: '5' }],
  ])('is refused when damaged: %#', (text, problem) => {
    expect(readInput(text)).toMatchObject({ series: [], problems: [problem] });
  });

  test('of a newer version says to update', () => {
    const [problem] = readInput('{"format":"fair-witness-proof","version":5}').problems;
    expect(describeProblem(problem)).toMatch(/version 5.*up to version 4\. Update/);
  });
});

const authority = makeAuthority();
const stamp = await requestStamp('https://stamps.test', HASH, authority.fetcher);
authority.close();

describe('no single edit goes unnoticed, even with the digest recomputed', () => {
  const randomness = hashOf('random');
  const fresh = deriveClientSeed(HASH, stamp.token, randomness);
  const deck = (nonce) => shuffleV2(SEED, CLIENT, nonce);
  const around = (...rounds) =>
    stamped([
      { kind: 'commitment', hash: HASH, via: 'network' },
      { kind: 'client-seed', seed: 'never used', by: 'site' },
      { kind: 'client-seed', seed: 'only offered', by: 'extension' },
      { kind: 'client-seed', seed: CLIENT, by: 'player' },
      ...rounds.map((round) => ({ kind: 'round', ...round })),
      { kind: 'reveal', seed: SEED, via: 'network' },
      { kind: 'reveal', seed: SEED, via: 'screen' },
    ]);
  const extra = [
    { kind: 'time-stamp', ...stamp },
    { kind: 'client-seed', seed: fresh, by: 'extension', randomness },
  ];
  const PROOFS = {
    'a stamped game': [capturedGame({ clientSeed: fresh, extra, hands: 1 })],
    'steps and retellings of a round': [
      around(
        { id: 'a', nonce: 0, open: true, outcome: deck(0).slice(0, 4) },
        { id: 'a', nonce: 0, outcome: deck(0) },
        { id: 'b', nonce: 0, recap: true, outcome: deck(0), clientSeed: CLIENT },
        { nonce: 0, partial: true, outcome: deck(0).slice(0, 7) },
      ),
    ],
    'hands at unknown places': [
      around(...many(2, (nonce) => ({ nonce, partial: true, outcome: deck(nonce).slice(0, 10) }))),
    ],
    'deals seen in part': [samples.partlySeenGame()],
    'a file': readInput(jsonLines([samples.deckRow(0), samples.deckRow(0), samples.deckRow(1, SEED, 'other')])).series,
  };

  /** Each seed, card and token in the events, as its holder and key. */
  const targets = ({ series }) =>
    series[0].events.flatMap((event) => [
      ...['seed', 'clientSeed', 'token', 'salt', 'randomness', 'hash'].flatMap((key) =>
        key in event ? [[event, key]] : [],
      ),
      ...[event.outcome ?? [], ...(event.cards?.zones[0].piles ?? [])].flatMap((cards) =>
        cards.map((_, place) => [cards, place]),
      ),
    ]);

  test.each(Object.entries(PROOFS))('%s', async (_, series) => {
    const proof = writeProof(series);
    const passes = async (text) => (await verify(text, { roots: [authority.rootPem] })).verdict === 'reproduced';
    expect(await passes(proof)).toBe(true);

    for (const [index, [, key]] of targets(JSON.parse(proof)).entries()) {
      const numRuns = key === 'token' ? 40 : typeof key === 'string' ? 6 : 1;
      const property = fc.asyncProperty(fc.nat(), fc.nat(), async (at, pick) => {
        const text = edited(proof, (body) => {
          const [holder] = targets(body)[index];
          const old = holder[key];
          const place = at % old.length;
          const others =
            typeof key === 'number'
              ? STANDARD_DECK
              : [...'0123456789abcdef'].map((digit) => old.slice(0, place) + digit + old.slice(place + 1));
          const choices = others.filter((other) => other !== old);
          holder[key] = choices[pick % choices.length];
        });
        expect(await passes(text), `${index} ${key}`).toBe(false);
      });
      await fc.assert(property, { seed: index, numRuns, endOnFailure: true });
    }
  });
});

describe('the published format', () => {
  const read = (path) => readFileSync(path, 'utf8');

  // After a change to the model, vitest's --update writes the schema again.
  test('the JSON Schema is the zod schema’s, and the examples follow it', async () => {
    const metadata = z.registry();
    for (const [id, part] of Object.entries({ ...values, ...events, ...cardsSeen, ...knowledge, ...format, Recipe })) {
      if (part instanceof z.ZodMiniType && part !== format.Proof && part !== format.EarlierProof)
        metadata.add(part, { id });
    }
    const schema = z.toJSONSchema(format.Proof, { io: 'input', metadata });
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../../docs/proofs/schema.json');
    const validate = new Ajv({ strict: false }).compile(schema);
    for (const name of ['passing', 'mismatch', 'edited']) {
      expect(validate(JSON.parse(read(`docs/proofs/${name}.json`))), name).toBe(true);
    }
    expect(validate({ ...JSON.parse(HONEST), series: [{}] })).toBe(false);
  });

  test.each([
    ['docs/proofs/passing.json', { verdict: 'reproduced', problems: [] }],
    ['docs/proofs/mismatch.json', { verdict: 'mismatch', problems: [] }],
    ['docs/proofs/edited.json', { verdict: 'incomplete', problems: [{ code: 'proof-results' }] }],
  ])('%s', async (path, expected) => {
    expect(await verify(read(path))).toMatchObject(expected);
  });

  test.each([1, 2])('a proof in version %i opens', async (version) => {
    const { series, problems } = await verify(read(`test/fixtures/formats/proof-v${version}.json`));
    expect(problems).toEqual([]);
    expect(series.slice(0, 3)).toMatchObject([
      { verdict: 'reproduced', rounds: tally(3), stamps: [{ status: 'untrusted' }], exporter: { verdict: 'verified' } },
      { verdict: 'mismatch', rounds: tally(2, 1) },
      { verdict: 'reproduced', scheme: 'own/wheel' },
    ]);
    const partlySeen = [{ verdict: 'reproduced', cardsSeen: 48 }, { verdict: 'mismatch' }];
    expect(series.slice(3)).toMatchObject(version === 1 ? [] : partlySeen);
  });

  test('a proof in version 3 opens', async () => {
    const { series, problems } = await verify(read('test/fixtures/formats/proof-v3.json'));
    expect(problems).toEqual([]);
    expect(series.map(({ verdict }) => verdict)).toEqual(['reproduced', 'reproduced', 'mismatch']);
    expect(codes(series[0].findings)).toContain('nonce-not-witnessed');
  });

  test('a proof in version 4 opens, with its found rule', async () => {
    const { series, problems, rules } = await verify(read('test/fixtures/formats/proof-v4.json'));
    expect(problems).toEqual([]);
    expect(series.map(({ verdict }) => verdict)).toEqual(['reproduced', 'reproduced', 'mismatch']);
    expect(rules).toMatchObject([{ state: 'carried', rounds: 14 }]);
  });

  test('a mismatch of version 2 that rested on a guess gives way, and the proof is not called edited', async () => {
    const { series, problems } = await verify(read('test/fixtures/formats/proof-v2-unconfirmed-seed.json'));
    expect(problems).toEqual([]);
    expect(series[0].findings[0]).toMatchObject({ code: 'no-client-seed', alert: true });
  });

  const OLD = read('test/fixtures/formats/proof-v1.json');

  test.each([
    [OLD.replace('rummy', 'poker'), 'proof-digest'],
    [edited(OLD, ({ series }) => Object.assign(series[0].events[2], { seed: 'other' })), 'proof-results'],
    [edited(OLD, ({ series }) => series[1].events.splice(4, 1)), 'proof-results'],
  ])('an edit to a proof in version 1 is noticed: %#', async (text, code) => {
    expect(codes((await verify(text)).problems)).toEqual([code]);
  });

  test('a pass of version 1 that was not earned gives way, and the proof is not called edited', async () => {
    const lostBet = edited(OLD, ({ series }) => Object.assign(series[0].events[6], { unanswered: 1 }));
    const { series, problems } = await verify(lostBet);
    expect(problems).toEqual([]);
    expect(series[0].exporter.verdict).not.toBe('verified');
    expect(codes(series[0].findings)).toContain('round-unanswered');
  });
});
