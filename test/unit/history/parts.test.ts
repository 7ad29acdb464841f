import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { audit, examine } from '../../../core/examine';
import { draftOf, readDraft } from '../../../core/exports/form';
import { readInput } from '../../../core/exports/read';
import { EMPTY_DRAFT } from '../../../core/model/draft';
import { allSchemes } from '../../../core/schemes/registry';
import { filterRows, NO_FILTER, NO_SITE } from '../../../core/ui/app/list/filter';
import { applyEdit, shownText } from '../../../core/ui/app/parts/exact-edit';
import { parseRecipe, recipeText, STARTING_RECIPE } from '../../../core/ui/app/recipe/recipe-text';
import { endsInGap, gapsOf, nextMark, reusedOf, stripOf } from '../../../core/ui/app/series/marks';
import { inBatches } from '../../../entrypoints/app/worker/parts';
import { hand, jsonLines, newPair, recorded, spins } from '../../fixtures/rounds';

describe('the form', () => {
  test('typing in a seed keeps every other character', () => {
    const seeds = fc.string({ unit: fc.constantFrom('a', ' ', '\r', '\n', 'é') });
    const property = fc.property(seeds, seeds, (head, tail) => {
      expect(applyEdit(head + tail, `${shownText(head)}x${shownText(tail)}`)).toBe(`${head}x${tail}`);
      expect(applyEdit(`${head}x${tail}`, shownText(head + tail))).toBe(head + tail);
    });
    fc.assert(property, { seed: 1 });
  });

  test.each(allSchemes().map((scheme) => [scheme.id, scheme]))('holds a pasted round of %s unchanged', (id, scheme) => {
    const { serverSeed, commitment: clientSeed } = newPair();
    const value = ({ kind, choices, usual }) => choices?.[0] ?? usual ?? (kind === 'number' ? 5 : 'ab'.repeat(32));
    const needed = scheme.params.filter((param) => param.required || param.usual);
    const params = Object.fromEntries(needed.map((param) => [param.name, value(param)]));
    if (scheme.params.some(({ name }) => name === 'actions')) params.actions = ['stand'];
    const outcome = scheme.dealer(serverSeed).deal(clientSeed, 1, { params });
    const [pasted] = readInput(jsonLines([{ scheme: id, serverSeed, clientSeed, nonce: 1, params, outcome }])).series;
    const typed = readDraft(draftOf(pasted, id), []);
    expect(typed.problems).toEqual([]);
    expect(examine(typed.series[0]).report(0)).toMatchObject({
      got: outcome,
      status: examine(pasted).report(0).status,
    });
  });

  test('does not take a game of several rounds, nor name a scheme that was only fitted', () => {
    expect(draftOf(readInput(jsonLines(spins(2))).series[0], 'generic/draw')).toBeUndefined();
    const [fitted] = readInput(jsonLines([{ ...hand(), scheme: undefined }])).series;
    expect(draftOf(fitted, audit(fitted).scheme).scheme).toBe('');
  });

  test.each([
    [{ nonce: 'one' }, 'bad-field'],
    [{ commitment: 'abc' }, 'bad-field'],
    [{ outcome: '[1,' }, 'bad-field'],
    [{ outcome: 'AS ZZ' }, 'bad-card'],
  ])('names what is wrong with %j', (change, code) => {
    const { problems } = readDraft({ ...EMPTY_DRAFT, ...newPair(), scheme: 'suited/shuffle-v2', ...change }, []);
    expect(problems).toMatchObject([{ code }]);
  });
});

describe('the strip', () => {
  test('marks every gap, past the hundred that findings list', () => {
    const missing = Array.from({ length: 150 }, (_, index) => 5 + index * 3);
    const examination = examine(recorded({ rounds: 600, missing }).series);
    const marked = [...examination.nonces].filter((_, index) => gapsOf(examination)[index]);
    expect(marked).toEqual(missing.map((nonce) => nonce + 1));
    expect(gapsOf(examine(recorded({ rounds: 50 }).series))).not.toContain(1);
  });

  test('never loses a lone mismatch', () => {
    const property = fc.property(fc.integer({ min: 1, max: 50_000 }), fc.nat(), (length, place) => {
      const statuses = new Uint8Array(length).fill(1).with(place % length, 2);
      const marked = stripOf(statuses, new Uint8Array(length)).filter(({ status }) => status !== 'matched');
      expect(marked).toEqual([{ status: 'mismatched', gap: false, reused: false, round: place % length }]);
    });
    fc.assert(property, { seed: 1 });
  });

  test('marks a bet with no result at the end, and both rounds of a nonce', () => {
    const { series } = recorded({ rounds: 6, wrong: [4] });
    expect([endsInGap(examine(series)), reusedOf(examine(series)).includes(1)]).toEqual([false, false]);
    const { seq, time } = series.events.at(-2);
    const counted = series.events.toSpliced(-1, 0, { kind: 'status', seq, time, counter: 8 });
    expect(endsInGap(examine({ ...series, events: counted }))).toBe(true);
    Object.assign(series.events[7], { nonce: 3, request: 6 });
    Object.assign(series.events[6], { request: 5 });
    expect([...reusedOf(examine(series))]).toEqual([0, 0, 0, 1, 1, 0]);
  });

  test('jumps go round at both ends', () => {
    const marks = Uint8Array.of(1, 0, 1, 0);
    expect([0, 2].map((from) => nextMark(marks, 1, from, 1))).toEqual([2, 0]);
    expect([0, 2].map((from) => nextMark(marks, 1, from, -1))).toEqual([2, 0]);
  });
});

test('the list’s filters include both dates', () => {
  const row = (day, rest) => ({
    id: day,
    created: new Date(2026, 4, day, 23, 59).getTime(),
    updated: 0,
    verdict: 'verified',
    ...rest,
  });
  const rows = [row(1, { origin: 'https://a.test' }), row(2, { verdict: 'waiting' }), row(3)];
  const ids = (filter) => filterRows(rows, { ...NO_FILTER, ...filter }).map(({ id }) => id);
  expect(ids({ from: '2026-05-02' })).toEqual([2, 3]);
  expect(ids({ from: '2026-05-01', to: '2026-05-02' })).toEqual([1, 2]);
  expect(ids({ site: NO_SITE, verdict: 'verified' })).toEqual([3]);
  rows[0].updated = rows[2].created;
  expect(ids({ from: '2026-05-02', to: '2026-05-02' })).toEqual([1, 2]);
});

test('batches keep every event, and end each series once', async () => {
  const all = [0, 1996, 4500, 3].map((rounds) => recorded({ rounds }).series);
  const parts = [];
  for await (const batch of inBatches(all)) {
    expect(batch.flatMap(({ events }) => events).length).toBeLessThanOrEqual(2000);
    parts.push(...batch);
  }
  for (const { id, events } of all) {
    const own = parts.filter(({ header }) => header.id === id);
    expect(own.flatMap((part) => part.events)).toEqual(events);
    expect(own.findIndex(({ last }) => last)).toBe(own.length - 1);
  }
});

test.each([
  [{ draw: 'guess' }, /^draw: must be one of scale/],
  [{ message: '{nounce}' }, /^message: use at most 8 of \{server\}/],
  [{ code: 'x' }, /has no setting named code/],
])('a recipe with %j says where it is wrong', (change, problem) => {
  const parsed = parseRecipe(recipeText({ ...STARTING_RECIPE, ...change }));
  expect(parsed).toMatchObject({ recipe: undefined, problems: [expect.stringMatching(problem)] });
});
