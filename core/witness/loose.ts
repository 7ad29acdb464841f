import { agreementOf } from '../audit/agreement';
import type { ClientSeedEvent } from '../model/events';
import type { Head, Sighting } from '../model/ledger';
import type { LooseString } from '../model/reading';
import { PIN_BITS } from '../model/series';
import { toHash } from '../model/values';
import { commitmentsOf, sha256Text } from '../schemes/commitments';
import { commit } from './commitments';
import type { Hearing } from './hearing';
import { LIMITS } from './limits';
import { openedBy, reveal } from './reveals';

const MAX_LOOSE = 64;
const MAX_PLACES = 32;

const digestOf = (text: string): string => sha256Text(toHash(text) ?? text);

function learnPlace(
  { docket: { site } }: Hearing,
  where: string,
  meaning: 'commitment' | 'serverSeed' | 'clientSeed',
): void {
  if (Object.keys(site.places).length < MAX_PLACES && !Object.hasOwn(site.places, where)) {
    site.places = { ...site.places, [where]: meaning };
  }
}

/** Keeps the SHA-256 of each string and never the string, which may be a login token. */
export function sight(hearing: Hearing, strings: readonly LooseString[]): void {
  const { site } = hearing.docket;
  for (const { text, where } of strings.slice(0, MAX_LOOSE)) {
    const digest = digestOf(text);
    if (site.sightings.some((sighting) => sighting.digest === digest)) continue;
    const sent = hearing.reading.direction === 'sent' || undefined;
    site.sightings.push({
      digest,
      where,
      ...hearing.stamp,
      sent,
      hashLike: toHash(text) === undefined ? undefined : true,
    });
  }
  const fresh = site.sightings.filter(({ time }) => hearing.stamp.time - time < LIMITS.sightingAgeMs);
  site.sightings = [true, undefined].flatMap((kind) =>
    fresh.filter(({ hashLike }) => hashLike === kind).slice(-LIMITS.sightings),
  );
}

/** The series of an unlabelled hash that this seed shows to have been a commitment. */
export function beginFromSighting(hearing: Hearing, seed: string, seedWhere?: string): Head | undefined {
  const { sightings } = hearing.docket.site;
  for (const hash of commitmentsOf(seed)) {
    const digest = digestOf(hash);
    const sighting = sightings.find((sighting) => sighting.digest === digest && !sighting.sent);
    const head = sighting && hearing.create({});
    if (!head) continue;
    commit(hearing, head, hash, sighting, { unlabelled: true });
    // Of several hashes in one place, the site could have picked this one afterwards.
    const isRival = (other: Sighting): boolean =>
      other !== sighting && other.hashLike === true && other.where === sighting.where && other.seq === sighting.seq;
    if (sightings.some(isRival)) hearing.note(head, { ambiguous: true });
    if (sighting.where !== seedWhere) learnPlace(hearing, sighting.where, 'commitment');
    if (seedWhere !== undefined && sighting.where !== seedWhere) learnPlace(hearing, seedWhere, 'serverSeed');
    return head;
  }
  return undefined;
}

async function findClientSeed(hearing: Hearing, strings: readonly LooseString[]): Promise<void> {
  const { docket, visit } = hearing;
  const head = visit.revealed && (await docket.head(visit.revealed.id));
  const [seed] = head?.seeds ?? [];
  if (!head || seed === undefined || head.rounds === 0 || head.statedSeed || head.sentSeed) return;
  if (!hearing.reading.recalled && visit.revealed?.seq !== hearing.stamp.seq) return;
  const events = await docket.events(head);
  for (const { text, where } of strings.slice(-MAX_LOOSE).reverse()) {
    const sighting = docket.site.sightings.find(({ digest }) => digest === digestOf(text));
    const { seq, time } = sighting ?? hearing.stamp;
    const event: ClientSeedEvent = {
      kind: 'client-seed',
      seq,
      time,
      seed: text,
      by: sighting?.sent ? 'player' : 'site',
    };
    if (text === seed || agreementOf(head.header, [event, ...events], seed).bits < PIN_BITS / 2) continue;
    docket.append(head, event);
    learnPlace(hearing, where, 'clientSeed');
    if (sighting) learnPlace(hearing, sighting.where, 'clientSeed');
    return;
  }
}

/** Links what no label explains by hashing, and learns where the site keeps it. */
export async function placeLoose(hearing: Hearing, strings: readonly LooseString[]): Promise<void> {
  if (!hearing.reading.recalled && hearing.reading.direction !== 'sent') {
    for (const { text, where } of strings.slice(0, MAX_LOOSE)) {
      const opened = await openedBy(hearing, text);
      const head =
        opened.length > 0 ? opened.find(({ seeds }) => !seeds.includes(text)) : beginFromSighting(hearing, text, where);
      if (!head) continue;
      if (opened.length > 0) learnPlace(hearing, where, 'serverSeed');
      await reveal(hearing, head, text, {});
    }
  }
  await findClientSeed(hearing, strings);
}
