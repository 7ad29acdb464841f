import { expect, test } from 'vitest';
import { inspect } from '../../../core/ui/actions/inspect';
import { hashOf, shuffleV2 } from '../../../scripts/practice-table/fairness';

const events = [
  { kind: 'commitment', hash: hashOf('secret'), via: 'network' },
  { kind: 'status', scheme: 'suited/shuffle-v2', version: 2 },
  { kind: 'client-seed', seed: 'mine', by: 'player' },
  { kind: 'reveal', seed: 'secret', via: 'network' },
].map((event, index) => ({ ...event, seq: index + 1, time: 0 }));

test('a game with no cards read gives the deck of any hand, but only after the reveal', async () => {
  const series = { id: 'a', source: 'captured', events };
  const { deal } = await inspect(series, []);
  for (const nonce of [0, 2]) expect(deal(nonce).expected).toEqual(shuffleV2('secret', 'mine', nonce));
  expect((await inspect({ ...series, events: events.slice(0, -1) }, [])).deal).toBeUndefined();
});
