import type { GeneratorName, HashName, Source, Stage } from '../../model/mixing';

/**
 * Each choice below has a rarity: 0 for what most sites do, and more for what fewer do. A source's rarity is the sum of
 * its choices', and the search takes sources in that order, so that a common rule is found soon and costs few bits.
 */
export type Rated<T> = readonly (readonly [T, number])[];

/** What the rounds offer to be hashed. */
export interface Ingredients {
  /** The placeholder of the seed that is not the server's, if there is one. */
  client: 'client' | 'salt' | undefined;
  /** `needed`: rounds share their seeds, so only a nonce can tell them apart. */
  nonce: 'needed' | 'possible';
  serverIsHex: boolean;
  clientIsHex: boolean;
  clientIsNumber: boolean;
  /** Words that may be in the message, such as the game's name. */
  names: Rated<string>;
  /** A round takes many draws. */
  isLong: boolean;
}

const HASHES: Rated<HashName> = [
  ['sha256', 0],
  ['sha512', 0],
  ['sha3-256', 2],
  ['sha1', 3],
  ['md5', 3],
  ['sha3-512', 3],
  ['keccak256', 3],
  ['sha384', 4],
];

/** The server seed, client seed and nonce: the key's before the stroke, and the message's after it. */
const ORDERS: Rated<string> = [
  ['s/cn', 0],
  ['/scn', 0],
  ['cn/s', 1],
  ['/csn', 1],
  ['s/nc', 1],
  ['c/sn', 1],
  ['scn/', 1],
  ['/snc', 2],
  ['/cns', 2],
  ['/nsc', 2],
  ['/ncs', 2],
  ['nc/s', 2],
  ['sc/n', 2],
  ['s/scn', 2],
  ['ncn/nsn', 2],
  ['sn/c', 2],
  ['c/ns', 3],
  ['cs/n', 3],
  ['csn/', 3],
  ['ns/c', 3],
  ['n/sc', 3],
  ['nsn/ncn', 3],
  ['n/cs', 4],
];

const SEPARATORS: Rated<string> = [
  [':', 0],
  ['-', 0],
  ['', 0],
  ['_', 1],
  [',', 1],
  ['|', 1],
  ['.', 1],
  [' - ', 1],
  [' ', 2],
  ['/', 2],
  [';', 2],
  ...['::', '+', '#'].map((mark) => [mark, 3] as const),
  ...[', ', ' : ', ' | ', '||', '--', '__', '&', '*', '@', '~', '\n'].map((mark) => [mark, 4] as const),
];
/** Where the last separator is another than the rest, as in `{server}{client}:{nonce}`. */
const MIXED = 3;

const GENERATORS: Rated<Source['generator']> = [
  [{ name: 'mt19937' }, 2],
  [{ name: 'mulberry32' }, 2],
  [{ name: 'xorshift32' }, 2],
  [{ name: 'seedrandom' }, 2],
  [{ name: 'mt19937-53' }, 4],
  [{ name: 'lcg' }, 4],
  [{ name: 'sfc32' }, 4],
  [{ name: 'alea' }, 4],
  [{ name: 'mt19937', seed: 'little-endian' }, 5],
  [{ name: 'mulberry32', seed: 'little-endian' }, 5],
  [{ name: 'xorshift32', seed: 'little-endian' }, 5],
];

/** The generators that may be seeded with the message itself. */
const UNHASHED: Rated<GeneratorName> = [
  ['seedrandom', 2],
  ['python', 2],
  ['python-53', 2],
  ['alea', 4],
];

/** The parts of a key and of a message, before they are joined. */
interface Parts {
  key: string[];
  message: string[];
  firstBlock?: 1;
}

const NONCE = '{nonce}';
const BLOCK = '{block}';

function ordersFor({ client, nonce }: Ingredients): Rated<Parts> {
  const letters: Record<string, string> = { s: '{server}', c: `{${client}}`, n: NONCE };
  const orders = new Map<string, number>();
  const withoutNonce =
    nonce === 'possible' ? ORDERS.map(([order, rarity]) => [order.replaceAll('n', ''), rarity] as const) : [];
  for (const [order, rarity] of [...withoutNonce, ...ORDERS]) {
    const left = client ? order : order.replaceAll('c', '');
    orders.set(left, Math.min(rarity, orders.get(left) ?? rarity));
  }
  return [...orders].map(([order, rarity]) => {
    const [key = [], message = []] = order.split('/').map((side) => [...side].map((letter) => letters[letter] ?? ''));
    return [{ key, message }, rarity];
  });
}

/** With further counters, on the side that has the nonce. */
function* withCounters(parts: Parts, { isLong }: Ingredients): Generator<[Parts, number]> {
  const side =
    parts.key.includes(NONCE) && parts.message.length > 0 && !parts.message.includes(NONCE) ? 'key' : 'message';
  const own = parts[side];
  const changed = (to: string[], firstBlock?: 1): Parts => ({ ...parts, [side]: to, firstBlock });
  yield [parts, 0];
  yield [changed([...own, BLOCK]), isLong ? 0 : 1];
  yield [changed([...own, BLOCK], 1), 2];
  yield [changed([...own, '0', BLOCK]), 3];
  if (isLong) yield [changed([...own, BLOCK, '0']), 3];
  if (own.length > 0) yield [changed([BLOCK, ...own]), 4];
  if (own.length > 1) yield [changed(own.toSpliced(-1, 0, BLOCK)), 4];
  if (side === 'key') yield [{ ...parts, message: [...parts.message, BLOCK] }, 3];
  if (!own.includes(NONCE)) return;
  const counted = own.map((part) => (part === NONCE ? '{counter}' : part));
  if (isLong) yield [changed(counted), 1];
  yield [changed(counted, 1), 3];
}

function* withNames(parts: Parts, { names }: Ingredients): Generator<[Parts, number]> {
  yield [parts, 0];
  const side = parts.key.length > parts.message.length ? 'key' : 'message';
  const own = parts[side];
  for (const [name, rarity] of names)
    for (let at = own.length; at >= 0; at--) yield [{ ...parts, [side]: own.toSpliced(at, 0, name) }, rarity];
}

const replaced = (parts: Parts, change: (part: string) => string): Parts => ({
  key: parts.key.map(change),
  message: parts.message.map(change),
  firstBlock: parts.firstBlock,
});

/** With seeds decoded and numbers as bytes. Parts that are bytes are joined with nothing between them. */
function* withEncodings(parts: Parts, given: Ingredients): Generator<[Parts & { isBinary?: true }, number]> {
  const decoded = replaced(parts, (part) => (part === '{server}' ? '{server:hex}' : part));
  const servers = given.serverIsHex ? [parts, decoded] : [parts];
  for (const [index, each] of servers.entries()) yield [each, 2 * index];
  const counts = /^\{(?:nonce|block|counter)\}$/;
  const hasCount = [...parts.key, ...parts.message].some((part) => counts.test(part));
  for (const each of servers) {
    for (const integer of hasCount ? ['', 'u32be', 'u64be', 'u32le', 'u64le'] : ['']) {
      const clients = ['', given.clientIsHex && 'hex', given.clientIsNumber && (integer || 'u32be')];
      for (const client of clients.filter((encoding) => encoding !== false)) {
        if (!integer && !client) continue;
        const encodingOf = (part: string): string =>
          counts.test(part) ? integer : part === `{${given.client}}` ? client : '';
        const binary = replaced(each, (part) =>
          encodingOf(part) ? `${part.slice(0, -1)}:${encodingOf(part)}}` : part,
        );
        yield [{ ...binary, isBinary: true }, integer.endsWith('le') ? 4 : 3];
      }
    }
  }
}

/** A source but for its hash. */
type Text = Pick<Source, 'key' | 'message' | 'firstBlock'>;

function* joinings(parts: Parts & { isBinary?: true }, most: number): Generator<[Text, number]> {
  const { key, message, firstBlock } = parts;
  const longest = Math.max(key.length, message.length);
  const text = (join: (side: string[]) => string): Text => ({
    key: key.length > 0 ? join(key) : undefined,
    message: join(message),
    firstBlock,
  });
  if (parts.isBinary || longest === 1) return yield [text((side) => side.join('')), 0];
  for (const [mark, rarity] of SEPARATORS) {
    if (rarity > most) return;
    yield [text((side) => side.join(mark)), rarity];
    for (const [last, rarityOfLast] of longest > 2 ? SEPARATORS : []) {
      if (rarity + rarityOfLast + MIXED > most) break;
      const join = (side: string[]): string =>
        side.length > 2 ? side.slice(0, -1).join(mark) + last + side.at(-1) : side.join(mark);
      if (last !== mark) yield [text(join), rarity + rarityOfLast + MIXED];
    }
  }
}

const JSON_RARITY = 3;

/** The seeds as `JSON.stringify` or Python's `json.dumps` writes them. */
function jsonTexts({ client }: Ingredients): Text[] {
  const spellings = [
    ['serverSeed', 'clientSeed'],
    ['server_seed', 'client_seed'],
    ['server', 'client'],
  ];
  return spellings.flatMap(([server, other]) =>
    ['', ' '].flatMap((space) => {
      const members = [
        `"${server}":${space}"{server}"`,
        `"${other}":${space}"{${client}}"`,
        `"nonce":${space}${NONCE}`,
      ];
      const json = (parts: string[]): string => `{${parts.join(`,${space}`)}}`;
      return [
        { message: json(members) },
        { message: json(members.toSorted()) },
        { key: '{server}', message: json(members.slice(1)) },
      ];
    }),
  );
}

/** The keys and messages of just this rarity. */
function textsOf(given: Ingredients, rarity: number): Text[] {
  const texts = rarity === JSON_RARITY && given.client ? jsonTexts(given) : [];
  for (const [ordered, a] of ordersFor(given))
    for (const [counted, b] of withCounters(ordered, given))
      for (const [named, c] of a + b <= rarity ? withNames(counted, given) : [])
        for (const [encoded, d] of a + b + c <= rarity ? withEncodings(named, given) : [])
          for (const [text, e] of joinings(encoded, rarity - a - b - c - d))
            if (a + b + c + d + e === rarity) texts.push(text);
  return texts;
}

/** A digest as the key or the start of the message of a second stage, which counts the round's digests. */
const SECOND_STAGES: Rated<Omit<Stage, 'hash'>> = [
  [{ message: '{first}' }, 2],
  [{ message: '{first:hex}' }, 2],
  [{ message: '{first}:{block}' }, 2],
  [{ message: '{first}{block}' }, 3],
  [{ message: '{first}-{block}' }, 3],
  [{ message: '{first:hex}{block:u32be}' }, 3],
  [{ key: '{first}', message: BLOCK }, 3],
  [{ key: '{first:hex}', message: BLOCK }, 3],
  [{ key: '{first:hex}', message: '{block:u32be}' }, 3],
  [{ key: '{first:hex}', message: '{block:u64be}' }, 3],
  [{ message: '{first:hex}{block:u8}' }, 4],
  [{ message: '{first:hex}{block:u64be}' }, 5],
  [{ message: '{first:hex}{block:u32le}' }, 5],
  [{ key: '{first:hex}', message: '{block:u32le}' }, 5],
  [{ key: '{first:hex}', message: '{block:u64le}' }, 5],
];

/** What may become of a key and a message: one hash, two stages or a generator. Each gives undefined where it is idle. */
type Use = (text: Text, hash: HashName) => Source | undefined;

const hasBlock = ({ key = '', message }: Text): boolean => /\{(?:block|counter)/.test(key + message);
const twoStages =
  (second: Omit<Stage, 'hash'>, other?: HashName): Use =>
  (text, hash) =>
    other === hash || (hasBlock(text) && hasBlock(second))
      ? undefined
      : {
          hash: other ?? hash,
          ...second,
          firstBlock: text.firstBlock,
          first: { hash, key: text.key, message: text.message },
        };

/** The seeds are mixed once, and the nonce comes in only with the second stage. */
const nonceLater =
  (second: Omit<Stage, 'hash'>): Use =>
  ({ key, message }, hash) => {
    const seeds = /^(.*\})[^{}]*\{nonce\}$/.exec(message)?.[1];
    const mark = seeds && message.slice(seeds.length, -NONCE.length);
    const first = seeds && { hash, key, message: seeds };
    return first ? { hash, key: second.key, message: second.message.replace('{mark}', mark ?? ''), first } : undefined;
  };

/** Python is common but slow to seed, so it comes early, and only after a key, message and hash of at most this rarity. */
const RAREST_BEFORE_PYTHON = 2;
const PYTHON_USES = (['python', 'python-53'] as const).flatMap((name) =>
  ([undefined, 'number', 'number-8', 'number-16'] as const).map((seed) => {
    const use: Use = (text, hash) => (hasBlock(text) ? undefined : { hash, ...text, generator: { name, seed } });
    return [use, 2, RAREST_BEFORE_PYTHON] as const;
  }),
);

const USES: readonly (readonly [use: Use, rarity: number, rarestBefore?: number])[] = [
  [(text, hash) => ({ hash, ...text }), 0],
  ...SECOND_STAGES.map(([second, rarity]) => [twoStages(second), rarity] as const),
  ...(['sha256', 'sha512'] as const).flatMap((other) =>
    SECOND_STAGES.slice(0, 2).map(([second, rarity]) => [twoStages(second, other), rarity + 2] as const),
  ),
  [nonceLater({ message: '{first}{mark}{nonce}' }), 3],
  [nonceLater({ key: '{first}', message: NONCE }), 4],
  [nonceLater({ key: '{first:hex}', message: NONCE }), 4],
  ...PYTHON_USES,
  ...GENERATORS.map(([generator, rarity]): [Use, number] => [(text, hash) => ({ hash, ...text, generator }), rarity]),
  ...UNHASHED.map(([name, rarity]): [Use, number] => [
    (text, hash) =>
      hash === 'sha256' && text.key === undefined ? { hash, ...text, generator: { name, seed: 'message' } } : undefined,
    rarity,
  ]),
];

/** Every way to the digests up to a rarity, commonest first. */
export function* sourcesFor(given: Ingredients, rarest: number): Generator<[Source, number]> {
  const texts: Text[][] = [];
  for (let rarity = 0; rarity <= rarest; rarity++) {
    texts.push(textsOf(given, rarity));
    for (const [use, rarityOfUse, rarestBefore = rarest] of USES) {
      if (rarity - rarityOfUse > rarestBefore) continue;
      // A text is taken with each hash in turn, while it is still parsed.
      for (let rarityOfText = rarity - rarityOfUse; rarityOfText >= 0; rarityOfText--) {
        const hashes = HASHES.filter(([, each]) => each === rarity - rarityOfUse - rarityOfText);
        for (const text of hashes.length > 0 ? (texts[rarityOfText] ?? []) : []) {
          for (const [hash] of hashes) {
            const source = use(text, hash);
            if (source) yield [source, rarity];
          }
        }
      }
    }
  }
}
