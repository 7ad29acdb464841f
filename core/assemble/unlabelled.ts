import type { LooseString, Places, Reading, Statement } from '../model/reading';
import type { Sighting, SiteState } from '../model/site-state';
import { toHash } from '../model/values';
import { commitmentsOf, sha256Text } from '../schemes/commitments';
import { LIMITS } from './limits';
import type { Transaction } from './transaction';

const MAX_STRINGS = 64;
const MAX_PLACES = 32;
/** Every new commitment is tried as a seed, so only by SHA-256 and SHA-512. */
const COMMON_RULES = 4;

const digestOf = (text: string): string => sha256Text(toHash(text) ?? text);

export const sightingOf = ({ sightings }: SiteState, text: string): Sighting | undefined => {
  const wanted = digestOf(text);
  return sightings.find(({ digest }) => digest === wanted);
};

export function learnPlace(site: SiteState, where: string, meaning: Places[string]): void {
  if (Object.keys(site.places).length < MAX_PLACES && !Object.hasOwn(site.places, where))
    site.places = { ...site.places, [where]: meaning };
}

/** Keeps the SHA-256 of each string and never the string, which may be a login token. */
function sight(site: SiteState, { time, direction }: Reading, strings: readonly LooseString[]): void {
  for (const { text, where } of strings) {
    const marks = { sent: direction === 'sent' || undefined, hashLike: toHash(text) !== undefined || undefined };
    if (!sightingOf(site, text))
      site.sightings.push({ digest: digestOf(text), where, seq: site.seq + 1, time, ...marks });
  }
  const fresh = site.sightings.filter((sighting) => time - sighting.time < LIMITS.sightingAgeMs);
  site.sightings = [true, undefined].flatMap((kind) =>
    fresh.filter(({ hashLike }) => hashLike === kind).slice(-LIMITS.sightings),
  );
}

/** What hashing adds to a statement of a seed: that it is one, and which earlier string was its commitment. */
async function explain(
  transaction: Transaction,
  seed: string,
  where: string | undefined,
  opens?: string,
): Promise<Statement | undefined> {
  const { site } = transaction;
  for (const commitment of opens ? [opens] : commitmentsOf(seed)) {
    const held = commitment === site.promise?.hash || (await transaction.find(commitment)).length > 0;
    const sighting = held || site.sightings.length === 0 ? undefined : sightingOf(site, commitment);
    if (!held && (!sighting || sighting.sent)) continue;
    if (where !== undefined && sighting?.where !== where) learnPlace(site, where, 'serverSeed');
    if (!sighting) return {};
    if (sighting.where !== where) learnPlace(site, sighting.where, 'commitment');
    // Of several hashes in one place, the site could have picked this one afterwards, so it counts only from now.
    const alone = !site.sightings.some(
      (other) => other !== sighting && other.hashLike && other.where === sighting.where && other.seq === sighting.seq,
    );
    return { commitment, seen: alone ? { seq: sighting.seq, time: sighting.time } : undefined };
  }
  return undefined;
}

/** A "hash" that opens a commitment which we hold is that commitment's seed. */
async function relabelled(
  transaction: Transaction,
  statement: Statement,
  strings: readonly LooseString[],
): Promise<Statement> {
  const { commitment, serverSeed } = statement;
  const given = strings.find(({ label, text }) => label === 'commitment' && toHash(text) === commitment);
  if (!given || commitment === undefined || serverSeed !== undefined) return statement;
  if ((await transaction.find(commitment)).length > 0) return statement;
  for (const hash of commitmentsOf(given.text).slice(0, COMMON_RULES)) {
    const [held] = await transaction.find(hash);
    if (held ? held.revealed : !sightingOf(transaction.site, hash)) continue;
    return { ...statement, commitment: undefined, serverSeed: given.text, vagueSeed: given.where, fresh: undefined };
  }
  return statement;
}

const keyIn = (where: string): string => where.slice(where.lastIndexOf('/') + 1);

/** What is called the seed, and opens nothing, may be a hash. It is one if that key has held the site's hashes before. */
function asHashIfKnown(site: SiteState, reading: Reading, statement: Statement, given: LooseString): Statement {
  const isKeyOfHashes = Object.entries(site.places).some(
    ([where, meaning]) => meaning === 'commitment' && keyIn(where) === keyIn(given.where),
  );
  if (isKeyOfHashes && !statement.recap && !statement.ended && site.places[given.where] !== 'serverSeed')
    return { ...statement, commitment: toHash(given.text), serverSeed: undefined, vagueSeed: undefined };
  sight(site, reading, [given]);
  return statement;
}

/** The reading with all that hashing can label. A string that opens a commitment is its seed, whatever it is called. */
export async function withHashesExplained(transaction: Transaction, reading: Reading): Promise<Reading> {
  const { site } = transaction;
  const strings = reading.recalled ? [] : (reading.loose?.slice(0, MAX_STRINGS) ?? []);
  const loose = strings.filter(({ label }) => !label);
  if (loose.length > 0) sight(site, reading, loose);
  if (reading.direction === 'sent') return reading;
  const statements: Statement[] = [];
  const unexplained = new Map<Statement, LooseString>();
  for (const given of reading.statements) {
    const statement = await relabelled(transaction, given, strings);
    const { serverSeed, vagueSeed, foreign, commitment, clientSeed } = statement;
    // A page may send its seed before it has been told which field that is, and get the echo after.
    const isEcho =
      clientSeed !== undefined && commitment === undefined && Object.values(site.places).includes('clientSeed');
    const sent = isEcho ? sightingOf(site, clientSeed) : undefined;
    if (sent?.sent) statements.push({ clientSeed, seen: { seq: sent.seq, time: sent.time, sent: true } });
    const labelled = strings.find(({ label, text }) => label === 'serverSeed' && text === serverSeed);
    const found =
      serverSeed === undefined || foreign
        ? undefined
        : await explain(transaction, serverSeed, vagueSeed, statement.opens);
    if (labelled && !found && !foreign && commitment === undefined) unexplained.set(statement, labelled);
    statements.push(
      found && (commitment ?? found.commitment) === found.commitment ? { ...statement, ...found } : statement,
    );
  }
  for (const { text, where } of loose) {
    const found = await explain(transaction, text, where);
    if (found) statements.push({ ...found, serverSeed: text });
  }
  // This comes last, since the same message may have shown which key holds the hashes.
  const settled = statements.map((statement) => {
    const given = unexplained.get(statement);
    return given ? asHashIfKnown(site, reading, statement, given) : statement;
  });
  return { ...reading, statements: settled };
}
