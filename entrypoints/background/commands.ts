import { withoutSeries } from '../../core/assemble/replay';
import { isFollowed } from '../../core/assemble/series-state';
import { withUsedRecipes } from '../../core/learn/found-recipes';
import { keyOf } from '../../core/model/knowledge';
import type { Command, CommandReply, CommandResults } from '../../core/model/messages';
import { chunksToAppend, readChunks } from '../../core/store/chunks';
import type { SeriesRecord } from '../../core/store/database';
import { idsOfSite, readKnowledge, readRecord, readSite } from '../../core/store/records';
import { dropSeenFields, writePointedValues } from '../../core/store/seen-fields';
import { seekResultAgain } from './finding-results';
import { afterJudging, settled } from './judging';
import { offerSeed, pasteSeed, rememberCards } from './player-actions';
import { point, unpoint } from './pointed-fields';
import { setProfile, tryRecipe } from './profiles';
import { forgetRefusedWrites } from './refused-writes';
import { restoreSite } from './restore-site';
import { save } from './save';
import { abandonSearch, searchAgain, stopSearch } from './searching';
import { retryTimeStamps } from './time-stamps';
import { inTurn, unseenAfter, write } from './writer';

type Of<T extends Command['type']> = Extract<Command, { type: T }>;

async function markSeen(id: string): Promise<void> {
  const record = await readRecord(id);
  if (record?.unseen) await write({ records: [{ ...record, unseen: 0 }] }, [id]);
}

async function storeAudits({ audits }: Of<'store-audits'>): Promise<void> {
  const records: SeriesRecord[] = [];
  for (const { id, eventCount, audit } of audits) {
    const record = await readRecord(id);
    // A series that has grown since has a later audit already.
    if (record?.eventCount !== eventCount || record.stale || JSON.stringify(record.audit) === JSON.stringify(audit))
      continue;
    records.push({ ...record, audit, audited: eventCount, unseen: unseenAfter(record, audit) });
  }
  if (records.length > 0)
    await write(
      { records },
      records.map(({ id }) => id),
    );
}

/** Takes with each series its readings, and the rounds of it that were kept to learn from. */
async function deleteSeries(ids: string[]): Promise<void> {
  const [records, gone] = [await Promise.all(ids.map(readRecord)), new Set(ids)];
  const captured = records.filter((record) => record && isFollowed(record.state));
  for (const origin of new Set(captured.map((record) => record?.origin ?? ''))) {
    const [site, knowledge] = await Promise.all([readSite(origin), readKnowledge(origin)]);
    const { items, damaged } = await readChunks('readings', origin, site.log.chunks);
    const readings = await chunksToAppend('readings', origin, 0, damaged > 0 ? [] : withoutSeries(items, gone));
    site.log = { after: damaged > 0 ? site.seq : site.log.after, chunks: readings.length };
    site.clientSeeds = site.clientSeeds.filter(({ series = '' }) => !gone.has(series));
    knowledge.samples = knowledge.samples.filter(({ series }) => !gone.has(series));
    const deleted = captured.flatMap((record) => (record?.origin === origin ? [record.id] : []));
    await write({ deleted, deletedReadings: origin, readings, site, knowledge: [knowledge] }, []);
    // Values that wait apart are tied to no game, and would bring a deleted one back.
    const played = captured.reduce((last, record) => Math.max(last, record?.updated ?? 0), 0);
    await dropSeenFields(origin, played);
  }
  await write({ deleted: ids }, ids);
}

async function deleteSite(origin: string): Promise<void> {
  abandonSearch(origin);
  const deleted = await idsOfSite(origin);
  await write({ deleted, deletedSite: origin }, deleted);
  await Promise.all([forgetRefusedWrites(origin), dropSeenFields(origin, Date.now())]);
}

async function forget({ origin, key }: Of<'forget'>): Promise<void> {
  abandonSearch(origin);
  const [site, held] = await Promise.all([readSite(origin), readKnowledge(origin)]);
  const known = held.known.filter((entry) => key !== undefined && keyOf(entry) !== key);
  if (key === undefined) await writePointedValues(origin, []);
  // Its rounds would only teach the same again.
  await write(
    {
      site: key === undefined ? { ...site, places: {}, pointed: undefined } : site,
      knowledge: [withUsedRecipes({ origin, known, samples: [] }, held.recipes)],
    },
    [],
  );
}

async function run(command: Command): Promise<CommandResults[Command['type']]> {
  const silently = (task: () => Promise<void>): Promise<null> => inTurn(task).then(() => null);
  // Judging that is under way would write back what it had read.
  const removing = (task: () => Promise<void>): Promise<null> => afterJudging(() => silently(task));
  switch (command.type) {
    case 'offer-seed':
      return offerSeed(command.id);
    case 'paste-seed':
      return pasteSeed(command.seed);
    case 'remember-cards':
      return rememberCards(command.id, command.nonce, command.cards);
    case 'save':
      return save(command.parts);
    case 'mark-seen':
      return silently(() => markSeen(command.id));
    case 'store-audits':
      return silently(() => storeAudits(command));
    case 'delete-series':
      return removing(() => deleteSeries(command.ids));
    case 'delete-site':
      return removing(() => deleteSite(command.origin));
    case 'forget':
      return removing(() => forget(command));
    case 'stop-search':
      return stopSearch(command.origin).then(() => null);
    case 'search-again':
      return searchAgain(command.origin).then(() => null);
    case 'point':
      return removing(() => point(command));
    case 'unpoint':
      return removing(() => unpoint(command));
    case 'import-profile':
      return removing(() => setProfile(command.origin, command.profile));
    case 'try-recipe':
      await removing(() => tryRecipe(command.origin, command.recipe));
      await seekResultAgain(command.origin);
      return settled().then(() => null);
    case 'restore-site':
      return removing(() => restoreSite(command.site));
    case 'retry-time-stamps':
      return retryTimeStamps().then(() => null);
    case 'remove-profile':
      return removing(() => setProfile(command.origin));
  }
}

export function obey(command: Command): Promise<CommandReply> {
  return run(command).then(
    (result): CommandReply => ({ ok: true, result }),
    (error: unknown): CommandReply => ({ ok: false, error: error instanceof Error ? error.message : String(error) }),
  );
}
