import { hmac } from '@noble/hashes/hmac.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { base64, base64urlnopad } from '@scure/base';
import { COMMITMENT_HASHES, type CommitmentForm, SALTINGS } from '../model/commitment-form';
import type { Recipe } from '../model/recipe';
import { hexBytes, textBytes } from './parts/bytes';
import { SHA2 } from './parts/compressor';
import { hexDigest } from './parts/hasher';
import { HASHES } from './parts/hashes';
import { keccakLink, type Link, sha256BytesLink, sha256TextLink } from './parts/links';
import { wholeOf } from './parts/values';
import { finish, MAX_LINKS, Walker } from './parts/walk';
import type { CommitmentRule } from './scheme';

export interface ChainRule extends CommitmentRule {
  readonly walker: Walker;
}

export function sha256Text(text: string): string {
  return hexDigest(SHA2.sha256, textBytes(text));
}

type HashName = CommitmentForm['hash'];
type Bytes = Uint8Array | undefined;

/** A whole number as the eight bytes of a 64-bit integer, lowest first. Only one spelling may open a hash. */
function littleEndian(seed: string): Uint8Array | undefined {
  if (!/^(?:0|[1-9]\d{0,19})$/.test(seed)) return undefined;
  const number = BigInt(seed);
  if (number >= 2n ** 64n) return undefined;
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigUint64(0, number, true);
  return bytes;
}

/** These decoders refuse every spelling but one. Hex would pass for base64 too, and never is. */
function decoded(coder: typeof base64, seed: string): Bytes {
  if (seed.length < 16 || !/^(?=.*[g-z])[\w+/-]+=*$/i.test(seed)) return undefined;
  try {
    return coder.decode(seed);
  } catch {
    return undefined;
  }
}

const TO_BYTES: Record<CommitmentForm['seed'], (seed: string) => Bytes> = {
  text: textBytes,
  hex: hexBytes,
  base64: (seed) => decoded(base64, seed),
  base64url: (seed) => decoded(base64urlnopad, seed),
  uint64le: littleEndian,
};

function digestOf(hash: HashName, bytes: Uint8Array): string {
  return hash === 'sha256' || hash === 'sha512' ? hexDigest(SHA2[hash], bytes) : bytesToHex(HASHES[hash].hash(bytes));
}

/** What stands between the seed and the salt. Undefined where they are not joined. */
const markIn = ({ salted }: CommitmentForm): string | undefined => /\}(.*)\{/.exec(salted ?? '')?.[1];

function firstDigest(form: CommitmentForm, serverSeed: string, given: string | undefined): string | undefined {
  const { hash, salted } = form;
  const seed = TO_BYTES[form.seed](serverSeed);
  if (!seed || !salted) return seed && digestOf(hash, seed);
  const salt = given ? TO_BYTES[form.seed](given) : undefined;
  if (!salt) return undefined;
  const [first, second] = /^\{?seed/.test(salted) ? [seed, salt] : [salt, seed];
  const mark = markIn(form);
  if (mark === undefined) return bytesToHex(hmac(HASHES[hash].hash, first, second));
  return digestOf(hash, concatBytes(first, textBytes(mark), second));
}

function commitBy(form: CommitmentForm, seed: string, salt?: string): string | undefined {
  const digest = (form.seedLength ?? seed.length) === seed.length ? firstDigest(form, seed, salt) : undefined;
  if (!digest || !form.twice) return digest;
  return digestOf(form.hash, form.twice === 'hex' ? textBytes(digest) : hexToBytes(digest));
}

function nameOf({ hash, seed, salted, seedLength, twice }: CommitmentForm): string {
  return [hash, seed, salted, seedLength && `length ${seedLength}`, twice && `twice ${twice}`]
    .filter(Boolean)
    .join(' ');
}

function ruleBy(form: CommitmentForm, salt?: string): CommitmentRule {
  return {
    name: nameOf(form),
    form,
    algorithm: HASHES[form.hash].name,
    encoding: form.seed === 'hex' ? 'hex' : 'text',
    chained: false,
    commit: (serverSeed) => commitBy(form, serverSeed, salt),
  };
}

const single = (hash: HashName, seed: CommitmentForm['seed']): CommitmentRule => ruleBy({ hash, seed });

function chain(first: CommitmentRule, newLink: () => Link): ChainRule {
  const walker = new Walker(newLink);
  return {
    ...first,
    name: `${first.name} chain`,
    form: undefined,
    chained: true,
    walker,
    commit(serverSeed, links = 1) {
      // With no link at all, any seed would be its own commitment.
      const start = wholeOf(links, 1, MAX_LINKS) ? first.commit(serverSeed) : undefined;
      return start && links > 1 ? finish(walker.walk(start, links - 1)).end : start;
    },
  };
}

export const SHA256_TEXT = single('sha256', 'text');
export const SHA256_BYTES = single('sha256', 'hex');
const CHAINS = { text: chain(SHA256_TEXT, sha256TextLink), hex: chain(SHA256_BYTES, sha256BytesLink) };
export const KECCAK_CHAIN = chain(single('keccak256', 'hex'), keccakLink);

const USUAL_HASHES = ['sha256', 'sha512'] as const;
const PLAIN_RULES = [
  SHA256_TEXT,
  SHA256_BYTES,
  ...COMMITMENT_HASHES.slice(1).flatMap((hash) => [single(hash, 'text'), single(hash, 'hex')]),
];
const UNSALTED_RULES = [
  ...PLAIN_RULES,
  ...COMMITMENT_HASHES.map((hash) => single(hash, 'uint64le')),
  ...USUAL_HASHES.flatMap((hash) => [single(hash, 'base64'), single(hash, 'base64url')]),
];

/** The rules that hash the seed's text or hex as it is, commonest first. */
export const COMMITMENT_RULES: readonly CommitmentRule[] = [...PLAIN_RULES, ...Object.values(CHAINS), KECCAK_CHAIN];

const TWICE_FORMS = USUAL_HASHES.flatMap((hash) =>
  (['text', 'hex'] as const).flatMap((seed): CommitmentForm[] => [
    { hash, seed, twice: 'hex' },
    { hash, seed, twice: 'bytes' },
  ]),
);
/** Bytes are joined with nothing between them. */
const SALTED_FORMS = COMMITMENT_HASHES.flatMap((hash) =>
  SALTINGS.flatMap((salted): CommitmentForm[] => [
    { hash, seed: 'text', salted },
    { hash, seed: 'hex', salted },
  ]),
).filter((form) => form.seed === 'text' || !markIn(form));

/** One reading asks about its seed many times. */
let latest: { seed: string; hashes: readonly string[] } | undefined;

/** The hashes that a site could have shown for this seed with no salt and no chain, commonest first. */
export function commitmentsOf(seed: string): readonly string[] {
  if (seed !== latest?.seed) latest = { seed, hashes: UNSALTED_RULES.flatMap((rule) => rule.commit(seed) ?? []) };
  return latest.hashes;
}

/** Whether both are given, and the hash is one of the seed's {@link commitmentsOf}. */
export const isSeedOf = (seed: string | undefined, hash: string | undefined): boolean =>
  seed !== undefined && hash !== undefined && commitmentsOf(seed).includes(hash);

/** Its hashes with this salt, or with none its double hashes. Along a chain, those are other seeds' commitments. */
export function rarerCommitments(seed: string, salt: string | undefined): string[] {
  return (salt ? SALTED_FORMS : TWICE_FORMS).flatMap((form) => commitBy(form, seed, salt) ?? []);
}

/**
 * The unchained rule under which the hash commits to the seed. A joined text does not always say where its seed ends, so
 * the rule then names the length: one that moves characters between seed and salt is another rule.
 */
export function openingRule(seed: string, hash: string, salt?: string): CommitmentRule | undefined {
  const plain = UNSALTED_RULES.find((rule) => rule.commit(seed) === hash);
  if (plain) return plain;
  const form = [...TWICE_FORMS, ...(salt ? SALTED_FORMS : [])].find((each) => commitBy(each, seed, salt) === hash);
  const mark = form && markIn(form);
  return form && ruleBy(mark !== undefined && seed.includes(mark) ? { ...form, seedLength: seed.length } : form, salt);
}

/** The one of these strings with which the seed opens the hash, where it does not do so alone. */
export function saltAmong(seed: string, hash: string, strings: readonly string[]): string | undefined {
  if (strings.length === 0 || openingRule(seed, hash)) return undefined;
  return strings.find((salt) => salt && SALTED_FORMS.some((form) => commitBy(form, seed, salt) === hash));
}

/** Whether the bytes that a rule makes of a seed are printable, and so could have been given as a seed themselves. */
export function spellsText({ form }: CommitmentRule, seed: string): boolean {
  return (form && TO_BYTES[form.seed](seed)?.every((byte) => byte >= 0x20 && byte < 0x7f)) ?? false;
}

/** A salted rule commits to nothing unless it is given the salt. */
export function ruleOf(commitment: Recipe['commitment'], salt?: string): CommitmentRule {
  if ('chain' in commitment) return CHAINS[commitment.chain];
  return UNSALTED_RULES.find(({ name }) => name === nameOf(commitment)) ?? ruleBy(commitment, salt);
}

/** The rule as a recipe writes it. Undefined for a chain that no recipe can name. */
export function recipeCommitment(rule: CommitmentRule | undefined): Recipe['commitment'] | undefined {
  return rule === CHAINS.text || rule === CHAINS.hex ? { chain: rule.encoding } : rule?.form;
}

/** The rule of this name, as it is stored with what is known of a site. */
export function ruleNamed(name: string | undefined, salt?: string): CommitmentRule | undefined {
  const [, bare, length] = /^(.*?)(?: length (\d+))?$/.exec(name ?? '') ?? [];
  const form = [...TWICE_FORMS, ...SALTED_FORMS].find((each) => nameOf(each) === bare);
  if (form) return ruleBy(length ? { ...form, seedLength: Number(length) } : form, salt);
  return [...UNSALTED_RULES, ...COMMITMENT_RULES].find((rule) => rule.name === name);
}

export function isChain(rule: CommitmentRule): rule is ChainRule {
  return 'walker' in rule;
}
