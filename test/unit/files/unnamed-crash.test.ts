import { expect, test } from 'vitest';
import { hashOf } from '../../../scripts/practice-table/fairness';
import { SEED, verify } from './samples';

const BUSTABIT_END = '567a98370fb7545137ddb53687723cf0b8a1f5e93b1f76f4a1da29416930fa59';

test.each([
  ['a published end', BUSTABIT_END, undefined, 'incomplete', 'scheme-unknown'],
  ['an end that is three links off', hashOf(hashOf(hashOf(SEED))), { links: 3 }, 'incomplete', 'scheme-unknown'],
  ['any other hash', hashOf('another'), undefined, 'mismatch', 'seed-mismatch'],
])('a crash round that names no scheme, under %s', async (_, commitment, params, verdict, code) => {
  const result = await verify(JSON.stringify({ serverSeed: SEED, commitment, params, outcome: '2.00' }));
  expect([result.verdict, result.findings[0].code]).toEqual([verdict, code]);
});
