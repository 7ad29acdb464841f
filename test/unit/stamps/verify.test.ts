import { X509Certificate } from 'node:crypto';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { encodeRequest, requestStamp } from '../../../core/stamps/request';
import { BUILT_IN_ROOTS } from '../../../core/stamps/roots';
import { readToken } from '../../../core/stamps/token';
import { rootNames } from '../../../core/stamps/trust';
import { verifyToken } from '../../../core/stamps/verify';
import { makeAuthority } from '../../harness/time-stamp-authority';

const COMMITMENT = 'ab'.repeat(32);
const made = [];
afterAll(() => {
  for (const authority of made) authority.close();
});

function authorityWith(options) {
  made.push(makeAuthority(options));
  return made.at(-1);
}

async function stampedBy(options) {
  const authority = authorityWith(options);
  const stamp = await requestStamp('', COMMITMENT, authority.fetcher);
  return { authority, stamp, check: (roots = [authority.rootPem]) => verifyToken(COMMITMENT, stamp, roots) };
}

const stored = (der) => Buffer.from(readToken(der).normal).toString('base64');

function* edits(token, masks) {
  const bytes = Buffer.from(token, 'base64');
  for (let at = 0; at < bytes.length; at++) {
    for (const mask of masks) {
      const edited = Buffer.from(bytes);
      edited[at] ^= mask;
      yield [`byte ${at} ^ ${mask}`, edited.toString('base64')];
    }
  }
}

describe.each([
  { key: 'P-256', digest: 'sha512', certificateId: 'sha512', intermediate: true },
  { key: 'P-384', digest: 'sha384' },
  { key: 'rsa', certificateId: 'sha1' },
])('an authority with %j', (options) => {
  test('is trusted through its root alone, and openssl accepts the stored token', async () => {
    const { authority, stamp, check } = await stampedBy(options);
    const report = await check([`a note\r\n${authority.rootPem.replaceAll('\n', '\r\n')}`]);
    expect(report).toMatchObject({ status: 'trusted', authority: 'test-signer' });
    expect(report.root).toEqual({ name: 'test-root', builtIn: false, pem: authority.rootPem });
    expect(await check([])).toMatchObject({ status: 'untrusted', root: undefined });

    authority.write('token', Buffer.from(stamp.token, 'base64'));
    const verify = `ts -verify -token_in -in token -digest ${report.stamped.digest} -CAfile root.pem`;
    expect(String(authority.openssl(verify))).toContain('Verification: OK');
    const text = String(authority.openssl('ts -reply -token_in -in token -token_out -text'));
    expect(report.time).toBe(Date.parse(/Time stamp: (.*)/.exec(text)[1]));
  });

  test('has no byte in its token that can be edited unnoticed', async () => {
    const { authority, stamp } = await stampedBy(options);
    // An intermediate under an unknown root is vouched for by nothing, so an edit to it can only cost the trust.
    const noticed = options.intermediate ? ['invalid', 'untrusted'] : ['invalid'];
    // 0x0a turns rsaEncryption into sha256WithRSAEncryption, which means the same.
    const masks = options.intermediate ? [0x01] : [0x01, 0x0a, 0x80];
    for (const [edit, token] of edits(stamp.token, masks)) {
      const { status } = await verifyToken(COMMITMENT, { ...stamp, token }, [authority.rootPem]);
      expect(noticed, edit).toContain(status);
    }
  });
});

describe('a token is invalid', () => {
  test('for another commitment or salt, or with anything added', async () => {
    const { stamp } = await stampedBy();
    const faultOf = async (commitment, change) => (await verifyToken(commitment, { ...stamp, ...change }, [])).fault;
    const longer = Buffer.concat([Buffer.from(stamp.token, 'base64'), Buffer.of(5, 0)]).toString('base64');
    expect(await faultOf('cd'.repeat(32), {})).toBe('imprint');
    expect(await faultOf(COMMITMENT, { salt: '00'.repeat(32) })).toBe('imprint');
    for (const token of ['', 'not base64', longer]) expect(await faultOf(COMMITMENT, { token })).toBe('malformed');
  });

  test.each(['', ' -no_nonce'])('when it answers openssl’s own request%s', async (flag) => {
    const { authority, stamp, check } = await stampedBy();
    authority.openssl(`ts -query -sha256 -digest ${(await check()).stamped.digest} -cert -out query${flag}`);
    const token = stored(authority.openssl('ts -reply -config config -queryfile query -token_out'));
    expect((await verifyToken(COMMITMENT, { ...stamp, token }, [])).fault).toBe('nonce');
  });

  test('when its time was changed', async () => {
    const { stamp } = await stampedBy();
    const text = Buffer.from(stamp.token, 'base64').toString('latin1');
    const token = Buffer.from(text.replace(/\d{4}(\d{10}Z)/, '2021$1'), 'latin1').toString('base64');
    expect((await verifyToken(COMMITMENT, { ...stamp, token }, [])).fault).toBe('signature');
  });

  test.each([
    'extendedKeyUsage=critical,serverAuth',
    'extendedKeyUsage=timeStamping',
    'extendedKeyUsage=critical,timeStamping,codeSigning',
    'extendedKeyUsage=critical,timeStamping\nkeyUsage=keyAgreement',
    'basicConstraints=CA:false',
  ])('when signed under a certificate with %j', async (signer) => {
    // `openssl ts` refuses such a certificate, so a good token's content is signed again as plain CMS.
    const { stamp } = await stampedBy();
    const other = authorityWith({ signer });
    other.write('info', readToken(Buffer.from(stamp.token, 'base64')).info.bytes);
    const sign = 'cms -sign -cades -binary -nodetach -outform DER -econtent_type 1.2.840.113549.1.9.16.1.4';
    const token = stored(other.openssl(`${sign} -in info -signer signer.pem -inkey signer.key`));
    expect((await verifyToken(COMMITMENT, { ...stamp, token }, [other.rootPem])).fault).toBe('key-usage');
  });

  test.each([
    ['expired', { valid: ['20100101', '20110101'] }],
    ['expired', { valid: ['20980101', '20990101'] }],
    ['chain', { intermediate: 'basicConstraints=critical,CA:false' }],
    ['chain', { intermediate: 'basicConstraints=critical,CA:true\nkeyUsage=digitalSignature' }],
    ['chain', { intermediate: 'basicConstraints=critical,CA:true\n1.2.3.4=critical,DER:0500' }],
  ])('as %s with %j', async (fault, options) => {
    expect(await (await stampedBy(options)).check()).toEqual({ status: 'invalid', fault });
  });
});

test('a stamp outlives its certificate', async () => {
  const { check } = await stampedBy();
  vi.setSystemTime('2200-01-01');
  expect((await check().finally(vi.useRealTimers)).status).toBe('trusted');
});

test('another root of the same name, or a damaged one, vouches for nothing', async () => {
  const { authority, check } = await stampedBy();
  const others = [authorityWith().rootPem, authority.rootPem.replace(/\n.{20}/, '\n'), 'text'];
  expect((await check(others)).status).toBe('untrusted');
  expect((await check([...others, authority.rootPem])).status).toBe('trusted');
  expect(others.map(rootNames)).toEqual([['test-root'], undefined, undefined]);
});

test('an authority’s stray certificates are left out, rather than spoiling its token', async () => {
  const authority = authorityWith();
  authority.write('chain.pem', authorityWith({ intermediate: true }).openssl('x509 -in signer.pem'));
  const stamp = await requestStamp('', COMMITMENT, authority.fetcher);
  expect((await verifyToken(COMMITMENT, stamp, [authority.rootPem])).status).toBe('trusted');
  authority.write('query', encodeRequest(COMMITMENT, stamp.salt));
  const token = authority.openssl('ts -reply -config config -queryfile query -token_out').toString('base64');
  expect((await verifyToken(COMMITMENT, { ...stamp, token }, [])).fault).toBe('malformed');
});

test('the built-in root is Sigstore’s, and whole', () => {
  const root = new X509Certificate(BUILT_IN_ROOTS);
  expect(root.verify(root.publicKey)).toBe(true);
  expect(rootNames(BUILT_IN_ROOTS)).toEqual(['sigstore-tsa-selfsigned']);
});
