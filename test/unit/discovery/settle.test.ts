import { expect, test } from 'vitest';
import { seriesOf } from '../../../core/assemble/files/series-of';
import { study } from '../../../core/examine';
import { foundRecipe } from '../../../core/learn/search/found';
import { settle } from '../../../core/learn/settle';
import { sha256, upTo } from '../../sites/random';

const SEED = 'harbour';
const recipeOf = (message, group = undefined) =>
  foundRecipe({
    hash: 'sha256',
    message,
    group,
    draw: 'mod',
    arrangement: { kind: 'number', range: 10_000 },
    searchBits: 10,
  });
const RULE = recipeOf('{server}|{client}|{nonce}');
const entryOf = ({ id }) => ({
  topic: 'rule',
  subject: { shape: 'number' },
  rules: [{ scheme: id }],
  tellings: [],
  bits: 90,
  since: 1,
});

/** Whether the site's rule is contested once it learns again from a series that was judged under another. */
function isContestedBy(other, mark) {
  const rounds = upTo(8).map((nonce) => {
    const outcome = Number.parseInt(sha256([SEED, 'mine', nonce].join(mark)).slice(0, 8), 16) % 10_000;
    return { kind: 'round', seq: 0, time: 0, began: 0, nonce, outcome };
  });
  const series = seriesOf({ serverSeed: SEED, clientSeed: 'mine', commitment: sha256(SEED) }, rounds, []);
  const { proposal, opening, examination } = study({ ...series, recipes: [other], known: [entryOf(other)] });
  expect(examination.audit).toMatchObject({ verdict: 'reproduced', scheme: other.id });
  const knowledge = { origin: 'a', known: [entryOf(RULE)], samples: [], recipes: [RULE] };
  const { known } = settle(knowledge, proposal, opening, examination.statuses);
  return known.find(({ topic }) => topic === 'rule').contested === true;
}

test('a series under a dropped sister does not contest the rule, and one under another rule does', () => {
  expect(isContestedBy(recipeOf('{server}|{client}|{nonce}', { below: 4_294_000_000 }), '|')).toBe(false);
  expect(isContestedBy(recipeOf('{server}.{client}.{nonce}'), '.')).toBe(true);
});
