import { createHash } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { audit } from '../../../core/examine';
import { checkStamps, withStampFindings } from '../../../core/stamps/check';
import { deriveClientSeed } from '../../../core/stamps/derive';
import { requestStamp } from '../../../core/stamps/request';
import { describeStamp } from '../../../core/ui/sentences/stamps';
import { makeAuthority } from '../../harness/time-stamp-authority';

const authority = makeAuthority();
afterAll(() => authority.close());

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const hash = sha256('server seed');
const randomness = sha256('randomness');
const stamp = await requestStamp('', hash, authority.fetcher);
const seed = sha256(`${hash}:${stamp.token}:${randomness}`).slice(0, 32);

const commitment = { kind: 'commitment', hash, via: 'network' };
const stamped = { kind: 'time-stamp', ...stamp };
const offer = { kind: 'client-seed', by: 'extension', seed, randomness };
const sent = (text) => ({ kind: 'client-seed', by: 'player', seed: text });
const round = (nonce, more) => ({ kind: 'round', began: 99, nonce, ...more });
const seriesOf = (events) => ({
  id: 'id',
  source: 'proof',
  events: events.map((event, seq) => ({ ...event, seq, time: 0 })),
});
const check = (...events) => checkStamps(seriesOf(events), [authority.rootPem]);

test('the client seed is derived as documented', () => {
  expect(deriveClientSeed(hash, stamp.token, randomness)).toBe(seed);
});

test.each([
  ['Every round named', [offer, sent(seed), round(0), round(1)]],
  ['1 of 2 rounds', [sent('old'), round(0), offer, sent(seed), round(1, { id: 'a' }), round(1, { id: 'a' })]],
  ['no round in this record', [sent('old'), offer, round(0)]],
  ['no round in this record', [offer, sent(seed), round(0, { clientSeed: 'another' })]],
  ['no round in this record', [sent('old'), offer, sent(seed), round(0, { began: 3 })]],
  ['No client seed was derived', [sent('old'), round(0)]],
])('says of the rounds: %s', async (words, events) => {
  const [report, ...more] = await check(commitment, stamped, ...events);
  expect([report.status, more]).toEqual(['trusted', []]);
  expect(describeStamp(report)).toContain(words);
});

test('an unknown authority is shown as not trusted, and costs no verdict', async () => {
  const series = seriesOf([commitment, stamped, offer, sent(seed), round(0)]);
  const reports = await checkStamps(series, []);
  expect(describeStamp(reports[0])).toContain('anyone could have made this token');
  expect(describeStamp(reports[0])).not.toContain('came before those bets');
  expect(withStampFindings(audit(series), reports)).toEqual(audit(series));
});

test.each([
  ['derivation', [commitment, stamped, { ...offer, seed: 'another' }]],
  ['derivation', [commitment, stamped, { ...offer, randomness: hash }]],
  ['derivation', [commitment, offer]],
  ['imprint', [{ ...commitment, hash: randomness }, stamped]],
  ['no-commitment', [stamped]],
])('a fault of %s makes a pass incomplete, and hides no mismatch', async (fault, events) => {
  const reports = await check(...events);
  expect(reports.at(-1).fault).toBe(fault);
  const judged = (verdict) => withStampFindings({ verdict, findings: [] }, reports);
  expect(judged('verified')).toMatchObject({ verdict: 'incomplete', findings: [{ code: 'time-stamp-invalid' }] });
  expect(judged('mismatch').verdict).toBe('mismatch');
});

test('a series without stamps has no report', async () => {
  expect(await check(commitment, { kind: 'client-seed', by: 'extension', seed })).toEqual([]);
});
