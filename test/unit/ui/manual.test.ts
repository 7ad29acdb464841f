import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FINDING_LEVELS } from '../../../core/model/findings';

test('the manual lists every finding with its level', () => {
  const manual = readFileSync(new URL('../../../docs/verdicts.md', import.meta.url), 'utf8');
  const rows = [...manual.matchAll(/^\| `([a-z-]+)` \| (\w+) \|/gm)].map(([, code, level]) => [
    code,
    level.toLowerCase(),
  ]);
  expect(Object.fromEntries(rows)).toEqual(FINDING_LEVELS);
});
