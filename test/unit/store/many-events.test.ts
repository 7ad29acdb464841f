import { expect, test } from 'vitest';
import { ManyEvents } from '../../../core/model/many-events';

const ROUND = { kind: 'round', seq: 3, time: 0, began: 2, nonce: 0, outcome: 17 };

test('events of several shapes come back as they were, without fields that are not ours', () => {
  const events = [ROUND, { ...ROUND, id: 'a' }, { kind: 'status', seq: 4, time: 0, ended: true }];
  expect(ManyEvents.parse([...events, { ...ROUND, token: 'x' }])).toEqual([...events, ROUND]);
});

test.each([{ ...ROUND, nonce: -1 }, { kind: 'round', seq: 3, time: 0 }, { kind: 'other' }, null])(
  '%j is refused',
  (bad) => {
    expect(ManyEvents.safeParse([ROUND, bad]).error?.issues[0].path).toEqual([1]);
  },
);
