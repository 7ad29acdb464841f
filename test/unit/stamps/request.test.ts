import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { encodeRequest, requestStamp } from '../../../core/stamps/request';
import { makeAuthority } from '../../harness/time-stamp-authority';

const COMMITMENT = 'ab'.repeat(32);
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const authority = makeAuthority();
afterAll(() => authority.close());

async function ask(handler, timeout) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return requestStamp(`http://127.0.0.1:${server.address().port}/`, COMMITMENT, fetch, timeout);
}

test('openssl reads the request, which holds a salted digest and never the commitment', async () => {
  const url = `http://127.0.0.1:${await authority.listen()}/`;
  const { salt } = await requestStamp(url, COMMITMENT, fetch);
  const [{ query, headers }] = authority.queries;
  expect(headers['content-type']).toBe('application/timestamp-query');
  expect(query.toString('hex')).toContain(sha256(`${COMMITMENT}:${salt}`));
  expect(query.toString('hex')).not.toMatch(new RegExp(`${COMMITMENT}|${salt.slice(0, 12)}`));
  const text = String(authority.openssl('ts -query -in query -text'));
  expect(text).toContain(`Nonce: 0x01${sha256(`nonce:${salt}`).slice(0, 14).toUpperCase()}`);
  expect(text).toContain('Certificate required: yes');
  expect((await requestStamp(url, COMMITMENT, fetch)).salt).not.toBe(salt);
});

test('gives up on an authority that is silent, or stops halfway', async () => {
  await expect(ask(() => {}, 50)).rejects.toThrow(/timeout/);
  await expect(ask((_, response) => response.write('0'), 50)).rejects.toThrow(/timeout|abort/);
});

test('stops reading a reply that is too large', async () => {
  await expect(ask((_, response) => response.write(Buffer.alloc(40_000)))).rejects.toThrow('too large');
});

test('follows no redirect', async () => {
  const paths = [];
  const redirect = (request, response) => {
    paths.push(request.url);
    response.writeHead(307, { location: '/elsewhere' }).end();
  };
  await expect(ask(redirect)).rejects.toThrow();
  expect(paths).toEqual(['/']);
});

test.each([
  ['HTTP 503', (response) => response.writeHead(503).end()],
  ['Not DER', (response) => response.end('<html>Sign in</html>')],
  ['refused', (response) => response.end(authority.reply(Buffer.from('nonsense')))],
  ['another request', (response) => response.end(authority.reply(encodeRequest(COMMITMENT, '00'.repeat(32))))],
])('keeps nothing of a bad reply: %s', async (message, answer) => {
  await expect(ask((_, response) => answer(response))).rejects.toThrow(message);
});
