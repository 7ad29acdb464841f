import * as z from 'zod/mini';

export const whole = (least: number, most: number): z.ZodMiniInt => z.int().check(z.minimum(least), z.maximum(most));
export const flag = z.optional(z.boolean());

/** The largest range of one draw. Below 2^37, a remainder can be carried through a long number in doubles. */
export const MAX_RANGE = 10 ** 11;

export const HashName = z.enum(['sha256', 'sha512', 'sha384', 'sha3-256', 'sha3-512', 'keccak256', 'sha1', 'md5']);
export type HashName = z.infer<typeof HashName>;

/** Whole numbers as bytes: `u32be` is four of them, highest first. */
export const INTEGER_ENCODINGS = ['u8', 'u32be', 'u32le', 'u64be', 'u64le'] as const;
const asInteger = `:(?:${INTEGER_ENCODINGS.join('|')})`;

export const PLACEHOLDER = new RegExp(
  `\\{((?:server|first|salt)(?::hex)?|client(?::hex|${asInteger})?|(?:nonce|block|counter)(?:${asInteger})?|drand)\\}`,
);

const MOST_PLACEHOLDERS = 8;

function isTemplate(text: string): boolean {
  const parts = text.split(PLACEHOLDER);
  return parts.length <= 2 * MOST_PLACEHOLDERS + 1 && !parts.some((part) => /\{[\w:]*\}/.test(part));
}

const Template = z
  .string()
  .check(
    z.maxLength(200),
    z.refine(
      isTemplate,
      `use at most ${MOST_PLACEHOLDERS} of {server}, {client}, {nonce}, {block}, {counter}, {first}, {salt} and {drand}`,
    ),
  );

const Stage = z.strictObject({
  hash: HashName,
  /** Without a key the message is hashed plainly; with one, by HMAC. */
  key: z.optional(Template.check(z.minLength(1))),
  /** Empty where all is in the key, as in `createHmac('sha256', seeds).digest()`. */
  message: z._default(Template, ''),
});
/** One use of a hash. */
export type Stage = z.infer<typeof Stage>;

export const GeneratorName = z.enum([
  'mt19937',
  'mt19937-53',
  'mulberry32',
  'xorshift32',
  'lcg',
  'sfc32',
  'seedrandom',
  'alea',
  'python',
  'python-53',
]);
export type GeneratorName = z.infer<typeof GeneratorName>;

const Source = z.strictObject({
  ...Stage.shape,
  /** An earlier stage, whose digest is `{first}`. */
  first: z.optional(Stage),
  firstBlock: z.optional(whole(0, 1)),
  /** Where a round's later digests come from, if not from `{block}`: the last one hashed again, or read again. */
  next: z.optional(z.enum(['rehash-text', 'rehash-bytes', 'same'])),
  /** The digest seeds this, and its outputs are read in the digest's place. */
  generator: z.optional(
    z.strictObject({
      name: GeneratorName,
      seed: z.optional(z.enum(['little-endian', 'message', 'number', 'number-8', 'number-16'])),
    }),
  ),
});
/** How the seeds become a round's digests. */
export type Source = z.infer<typeof Source>;

const Group = z.strictObject({
  /** Hex digits: 8 unless given. */
  digits: z.optional(z.union([whole(1, 64), z.literal('all')])),
  /** So many digits at the start of each digest are passed over. */
  start: z.optional(whole(0, 127)),
  littleEndian: flag,
  /** Read with a sign, which is then dropped, as by `Math.abs(BitConverter.ToInt32(…))`. */
  signed: flag,
  /** A group that is not below this is skipped for the next. */
  below: z.optional(whole(2, 2 ** 52)),
  /** Only the remainder by this is drawn from. */
  modulo: z.optional(whole(2, MAX_RANGE)),
});
/** Which digits of a digest make the number for one draw. */
export type Group = z.infer<typeof Group>;

export const Mixing = z.strictObject({
  ...Source.shape,
  /**
   * When the next digest is taken: once one is used up (the default), for each draw or row, or by the place being shuffled.
   * With `group-at-place`, that place picks the group among the digests laid end to end.
   */
  block: z.optional(z.enum(['stream', 'per-draw', 'per-place', 'per-row', 'group-at-place'])),
  group: z.optional(Group),
  draw: z.enum([
    'scale',
    'scale-inclusive',
    'scale-to-top',
    'round',
    'reject',
    'mod',
    'mod-float',
    'divide',
    'high-bits',
    'low-bits',
  ]),
});
/** How the seeds become whole numbers. */
export type Mixing = z.infer<typeof Mixing>;

type Input = 'server' | 'client' | 'nonce' | 'block' | 'counter' | 'first' | 'salt' | 'drand';

const has = ({ key = '', message }: Stage, input: Input): boolean =>
  new RegExp(`\\{${input}[:}]`).test(`${key} ${message}`);

/** Whether an input reaches the digest. `{counter}` is the nonce plus the block, so it stands for both. */
export function uses(source: Source, input: Input): boolean {
  const isIn = (stage: Stage): boolean =>
    has(stage, input) || ((input === 'nonce' || input === 'block') && has(stage, 'counter'));
  return isIn(source) || (source.first !== undefined && has(source, 'first') && isIn(source.first));
}
