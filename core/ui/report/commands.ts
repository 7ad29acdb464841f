import type { WorkingStep } from '../../model/audit';
import type { ReportItem } from '../../model/report';
import type { StampReport } from '../../model/stamp-report';
import { roundNoun } from '../sentences/series';

/** Lines for a POSIX shell, and what their output must hold. */
export interface Command {
  purpose: string;
  shell: string;
  prints: string;
}

type Input = Pick<WorkingStep, 'value' | 'encoding'>;

/** Characters that mean nothing to a shell inside single quotes, nor to printf, and that survive copying from paper. */
const PLAIN = /^[\w.:,+=/@-]*$/;

function bytesOf({ value, encoding }: Input): number[] {
  if (encoding !== 'hex') return [...new TextEncoder().encode(value)];
  return (value.replace(/^0x/i, '').match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
}

/** A command that prints exactly these bytes. Nothing from a site reaches the shell except as octal escapes. */
function printing(input: Input): string {
  if (input.encoding !== 'hex' && PLAIN.test(input.value)) return `printf %s '${input.value}'`;
  const spell = (byte: number): string => {
    const character = String.fromCharCode(byte);
    return input.encoding !== 'hex' && /[\w.:]/.test(character) ? character : `\\${byte.toString(8).padStart(3, '0')}`;
  };
  return `printf '${bytesOf(input).map(spell).join('')}'`;
}

function keyOption(key: Input): string {
  if (key.encoding !== 'hex' && PLAIN.test(key.value)) return `-hmac '${key.value}'`;
  const hex = bytesOf(key).map((byte) => byte.toString(16).padStart(2, '0'));
  return `-mac HMAC -macopt hexkey:${hex.join('')}`;
}

function hashCommands({ hashing, examination: { audit } }: ReportItem): Command[] {
  if (!hashing || audit.serverSeed === undefined) return [];
  const { algorithm, encoding, digest } = hashing;
  const outcome = digest === audit.commitment ? 'It gives the commitment.' : 'It does not give the commitment.';
  return [
    {
      purpose: `Hash the server seed. ${audit.commitment === undefined ? '' : outcome}`.trim(),
      shell: `${printing({ value: audit.serverSeed, encoding })} | openssl dgst -${algorithm}`,
      prints: digest,
    },
  ];
}

/** OpenSSL has no Keccak before its version 3.2. */
const OPENSSL_NAMES = /^(?:sha(?:1|256|384|512)|sha3-(?:256|512)|md5)$/;

/** The first digest of a round. Its later ones differ only in a counter. */
function digestCommands({ report, working }: ReportItem['shown'][number]): Command[] {
  const at = working.findIndex(({ step }) => step === 'digest');
  const { algorithm = '', value = '' } = working[at] ?? {};
  const [isKeyed, before] = [algorithm.startsWith('HMAC'), working.slice(0, at)];
  const key = before.findLast(({ step }) => step === 'key');
  const message = before.findLast(({ step }) => step === 'message');
  const name = algorithm.toLowerCase().replace('hmac-', '').replace('sha-', 'sha');
  if (!message || (isKeyed && !key) || !OPENSSL_NAMES.test(name)) return [];
  return [
    {
      purpose: `Redo the first ${isKeyed ? 'HMAC' : 'hash'} of ${roundNoun(report).toLowerCase()} ${report.number}, from which its result is drawn.`,
      shell: `${printing(message)} | openssl dgst -${name}${isKeyed && key ? ` ${keyOption(key)}` : ''}`,
      prints: value,
    },
  ];
}

function writingBase64(base64: string, command: string): string {
  const lines = base64.replace(/[^\w+/=]/g, '').match(/.{1,64}/g) ?? [];
  return [`${command} <<'END-OF-DATA'`, ...lines, 'END-OF-DATA'].join('\n');
}

function stampCommands({ stamped, time = 0, root, seeds, status }: StampReport): Command[] {
  if (!stamped || status === 'invalid') return [];
  const commands = [
    {
      purpose: 'Hash the commitment with its salt. This is the digest that was time-stamped.',
      shell: `${printing({ value: stamped.text })} | openssl dgst -sha256`,
      prints: stamped.digest,
    },
    {
      purpose: 'Write out the time-stamp’s token, and read its time.',
      shell: `${writingBase64(stamped.token, 'openssl base64 -d -out token.der')}\nopenssl ts -reply -token_in -in token.der -token_out -text`,
      prints: 'Time stamp:',
    },
    {
      purpose: `Check the token’s signature. Get the authority’s root certificate from the authority itself, as root.pem.${root ? ` Its name is “${root.name}”.` : ''}`,
      shell: `openssl ts -verify -token_in -in token.der -digest ${stamped.digest} -CAfile root.pem -attime ${Math.floor(time / 1000)}`,
      prints: 'Verification: OK',
    },
  ];
  const derivations = seeds.map(({ text, seed }) => {
    const [before = '', after = ''] = text.split(stamped.token);
    return {
      purpose: 'Derive the client seed from the commitment and the token. It is the first 32 digits.',
      shell: `{ ${printing({ value: before })}; openssl base64 -A -in token.der; ${printing({ value: after })}; } | openssl dgst -sha256`,
      prints: seed,
    };
  });
  return [...commands, ...derivations];
}

const MOST_DIGESTS = 3;

export function commandsOf(item: ReportItem): Command[] {
  const digests = item.shown.flatMap(digestCommands).slice(0, MOST_DIGESTS);
  return [...hashCommands(item), ...digests, ...item.stamps.flatMap(stampCommands)];
}
