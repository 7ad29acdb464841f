import type { LooseString, Reading, Statement } from '../model/reading';
import { commitmentsOf, rarerCommitments } from '../schemes/commitments';
import type { Transaction } from './transaction';
import { sightingOf } from './unlabelled';

// A seed may open its hash only together with a salt, a secret or its nonce, whatever that is called. Any of the strings
// beside it may be a token, so one is kept only once hashing has shown what it is.

const MOST_SALTS = 8;
const MOST_UNLABELLED_SEEDS = 3;
const SHORTEST_SEED = 16;
/** So many of the latest series are asked for their hashes. */
const NEAREST = 8;
const NONCE = 'nonce';

type Salt = Pick<LooseString, 'text' | 'where'>;

const keyIn = ({ where }: Salt): string => where.slice(where.lastIndexOf('/') + 1);

/** The hashes that wait for a seed, and the nonces that go with them. */
async function waiting(transaction: Transaction): Promise<{ hashes: (string | undefined)[]; nonces: unknown[] }> {
  const { inPlay, retired, promise } = transaction.site;
  const near = [...retired.slice(-NEAREST), ...inPlay.slice(-NEAREST)].reverse();
  const states = await Promise.all(near.map(({ id }) => transaction.get(id)));
  const open = states.flatMap((state) => (state && !state.revealed ? state : []));
  return {
    hashes: [promise?.hash, ...open.map(({ commitment }) => commitment?.hash)],
    nonces: open.slice(0, 2).map(({ highestNonce, status }) => highestNonce ?? status.counter),
  };
}

function saltsFor(
  { serverSeed, rounds, counter }: Statement,
  strings: readonly LooseString[],
  held: unknown[],
): Salt[] {
  const nonces = [rounds?.[0]?.params?.nonce ?? rounds?.[0]?.nonce ?? counter, ...held].flatMap((nonce) =>
    nonce === undefined ? [] : { text: String(nonce), where: NONCE },
  );
  const beside = [...strings.filter(({ label }) => label === 'salt'), ...strings.filter(({ label }) => !label)];
  const all = [...beside.filter(({ text }) => text !== serverSeed).slice(0, MOST_SALTS), ...nonces];
  return all.filter(({ text }, at) => all.findIndex((other) => other.text === text) === at);
}

async function opensPlainly(transaction: Transaction, { commitment }: Statement, seed: string): Promise<boolean> {
  for (const hash of commitmentsOf(seed)) {
    const isKnown = hash === commitment || hash === transaction.site.promise?.hash;
    if (isKnown || sightingOf(transaction.site, hash) || (await transaction.find(hash)).length > 0) return true;
  }
  return false;
}

async function withOpening(
  transaction: Transaction,
  statement: Statement,
  strings: readonly LooseString[],
): Promise<Statement> {
  const { site } = transaction;
  const { serverSeed: seed, commitment, foreign, vagueSeed } = statement;
  if (seed === undefined || foreign || (await opensPlainly(transaction, statement, seed))) return statement;
  const { hashes, nonces } = await waiting(transaction);
  const hasUnlabelled = site.sightings.some(({ hashLike }) => hashLike);
  const isWanted = (hash: string): boolean =>
    hash === commitment || hashes.includes(hash) || (hasUnlabelled && sightingOf(site, hash) !== undefined);
  const salts = saltsFor(statement, strings, nonces);
  const usual = salts.find((salt) => keyIn(salt) === site.saltKey);
  for (const salt of new Set([usual, undefined, ...salts])) {
    const opens = rarerCommitments(seed, salt?.text).find(isWanted);
    if (!opens) continue;
    if (salt) site.saltKey ??= keyIn(salt);
    return { ...statement, opens, salt: salt?.text };
  }
  // What stands where the site's salt always has is its word for the salt, right or wrong.
  return usual && vagueSeed === undefined ? { ...statement, salt: usual.text } : statement;
}

/** The reading with the hash that each of its seeds opens in a rarer form, and the salt that does it. */
export async function withSalts(transaction: Transaction, reading: Reading): Promise<Reading> {
  if (reading.direction === 'sent') return reading;
  const strings = reading.recalled ? [] : (reading.loose ?? []);
  const statements: Statement[] = [];
  for (const statement of reading.statements) statements.push(await withOpening(transaction, statement, strings));
  if (reading.request?.intent !== 'rotate' || statements.some(({ serverSeed }) => serverSeed !== undefined))
    return { ...reading, statements };

  // Where neither is labelled, the longer is taken for the seed.
  const unlabelled = strings.filter(({ label, text }) => !label && text.length >= SHORTEST_SEED);
  for (const { text } of unlabelled.sort((a, b) => b.text.length - a.text.length).slice(0, MOST_UNLABELLED_SEEDS)) {
    const tried = await withOpening(transaction, { serverSeed: text }, strings);
    if (tried.opens) return { ...reading, statements: [...statements, tried] };
  }
  return { ...reading, statements };
}
