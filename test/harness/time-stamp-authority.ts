import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';

const KEYS = {
  'P-256': 'ec -pkeyopt ec_paramgen_curve:P-256',
  'P-384': 'ec -pkeyopt ec_paramgen_curve:P-384',
  rsa: 'rsa:2048',
};
const CA = 'basicConstraints=critical,CA:true\nkeyUsage=critical,keyCertSign';
const STAMPING = 'extendedKeyUsage=critical,timeStamping\nkeyUsage=critical,digitalSignature';

/**
 * A real RFC 3161 authority: `openssl ts -reply` with a new root. `intermediate`: true, or that certificate's
 * extensions. `signer`: the signing certificate's extensions. `valid`: its first and last day, as YYYYMMDD.
 */
export function makeAuthority({
  key = 'P-256',
  digest = 'sha256',
  certificateId = 'sha256',
  intermediate = false,
  signer = STAMPING,
  valid = ['20200101', '21000101'],
} = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'fair-witness-tsa-'));
  const write = (name, content) => writeFileSync(join(folder, name), content);
  const read = (name) => readFileSync(join(folder, name));
  const openssl = (line) => execFileSync('openssl', line.split(' '), { cwd: folder, stdio: 'pipe' });

  write('index', '');
  write(
    'config',
    `[ca]\ndefault_ca=issuer\n[issuer]\ndatabase=index\nnew_certs_dir=.\nrand_serial=yes\ndefault_md=${digest}
policy=names\n[names]\ncommonName=supplied
[tsa]\ndefault_tsa=stamps\n[stamps]\nserial=serial\nsigner_cert=signer.pem\nsigner_key=signer.key\ncerts=chain.pem
signer_digest=${digest}\ndefault_policy=1.2.3.4\ndigests=sha256\ness_cert_id_alg=${certificateId}\naccuracy=secs:1\n`,
  );
  const issue = (name, issuer, extensions, [from, to] = ['20000101', '21000101']) => {
    write('extensions', extensions);
    openssl(`req -new -newkey ${KEYS[key]} -nodes -keyout ${name}.key -out request -subj /CN=test-${name}`);
    const by = name === issuer ? '-selfsign' : `-cert ${issuer}.pem`;
    const dates = `-startdate ${from}000000Z -enddate ${to}000000Z`;
    openssl(
      `ca -batch -notext -config config ${by} -keyfile ${issuer}.key ${dates} -extfile extensions -in request -out ${name}.pem`,
    );
  };
  issue('root', 'root', CA);
  if (intermediate) issue('middle', 'root', intermediate === true ? CA : intermediate);
  issue('signer', intermediate ? 'middle' : 'root', signer, valid);
  write('chain.pem', `${intermediate ? read('middle.pem') : ''}${read('root.pem')}`);

  const reply = (query) => {
    write('query', query);
    return openssl('ts -reply -config config -queryfile query');
  };
  const queries = [];
  const server = createServer(async (request, response) => {
    const query = await buffer(request);
    queries.push({ query, headers: request.headers });
    response.writeHead(200, { 'content-type': 'application/timestamp-reply' }).end(reply(query));
  });

  return {
    rootPem: String(read('root.pem')),
    rootFile: join(folder, 'root.pem'),
    /** What came over HTTP. */
    queries,
    openssl,
    write,
    reply,
    /** Answers without a socket. */
    fetcher: async (_url, { body }) => new Response(reply(body)),
    /** Serves on loopback, and gives the port. */
    listen: () => new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(server.address().port))),
    close() {
      server.close();
      server.closeAllConnections();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
