import { expect, test, vi } from 'vitest';
import { Outbox } from '../../../entrypoints/capture.content/outbox';

const reading = (tick, extra = {}) => ({
  tick,
  time: 0,
  direction: 'received',
  statements: [{ clientSeed: 'c' }],
  ...extra,
});

function open(answer) {
  const sent = [];
  const post = { leave: vi.fn(), stored: vi.fn(), stopped: vi.fn() };
  const outbox = new Outbox({ ...post, send: (message) => answer(sent.push(structuredClone(message))) });
  return { outbox, sent, ...post };
}

test('a batch is sent again, unchanged, until it is stored', async () => {
  const { outbox, sent, stored } = open(async (count) => {
    if (count === 2) throw new Error('The worker has stopped.');
    return count === 3 ? { status: 'retry' } : { status: 'stored', places: {} };
  });
  outbox.add(reading(1));
  await vi.waitFor(() => expect(sent.length).toBeGreaterThan(1), { interval: 1 });
  outbox.add(reading(2));
  await vi.waitFor(() => expect(stored).toHaveBeenCalledTimes(3));
  expect(sent.map(({ batch, readings }) => [batch, ...readings.map(({ tick }) => tick)])).toEqual([
    [0],
    [1, 1],
    [1, 1],
    [1, 1],
    [2, 2],
  ]);
});

test('an orphaned script stops', async () => {
  const { outbox, sent, stopped } = open(() => {
    throw new Error('Extension context invalidated.');
  });
  await vi.waitFor(() => expect(stopped).toHaveBeenCalled());
  outbox.add(reading(1));
  outbox.flush();
  expect(sent).toHaveLength(1);
});

test('a closing page leaves its facts behind, marked if some were dropped, and no loose string', () => {
  const { outbox, leave } = open(() => new Promise(() => {}));
  for (let tick = 0; tick < 20_001; tick++) outbox.add(reading(tick, { loose: [{ text: 'token', where: 'x' }] }));
  outbox.flush();
  const readings = leave.mock.calls[0][1].flatMap((batch) => batch.readings);
  expect(readings).toHaveLength(20_000);
  expect(readings.at(-1)).toEqual(reading(19_999, { overflow: true }));
});
