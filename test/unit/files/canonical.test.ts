import canonicalize from 'canonicalize';
import { expect, test } from 'vitest';
import { canonicalJson } from '../../../core/exports/canonical';
import { many } from './samples';

test.each([
  '[{"b":1,"a":{"d":[{"c":null}],"b":1e21}},{"c":-0,"é":"\\u0007😀"}]',
  '{"9":1,"10":2,"a":{"1":0,"":true}}',
  '[{"__proto__":{"a":1}},{"b":2}]',
  '[{"constructor":1,"toString":2,"length":3},{"a":[]}]',
  '{"seed":"\\\\ud800"}',
  JSON.stringify(many(100, (index) => ({ [`name${index}`]: index, a: 1 }))),
])('canonical JSON is the library’s for %s', (text) => {
  expect(canonicalJson(JSON.parse(text))).toBe(canonicalize(JSON.parse(text)));
});
