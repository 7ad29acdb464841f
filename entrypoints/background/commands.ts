import { emptyMemory } from '../../core/model/ledger';
import type { Command, CommandReply, CommandResults } from '../../core/model/messages';
import type { SeriesRecord } from '../../core/store/database';
import { idsOfSite, readRecord, readSite } from '../../core/store/records';
import { offerSeed, pasteSeed, rememberCards } from './player-actions';
import { save } from './save';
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
    if (record?.eventCount !== eventCount || JSON.stringify(record.audit) === JSON.stringify(audit)) continue;
    records.push({ ...record, audit, audited: eventCount, unseen: unseenAfter(record, audit) });
  }
  if (records.length > 0)
    await write(
      { records },
      records.map(({ id }) => id),
    );
}

async function deleteSite(origin: string): Promise<void> {
  const [deleted, { seq }] = await Promise.all([idsOfSite(origin), readSite(origin)]);
  // The count goes on, because the site's open tabs hold places in it.
  await write({ deleted, site: { ...emptyMemory(origin), seq } }, deleted);
}

async function forget({ origin, fit }: Of<'forget'>): Promise<void> {
  const site = await readSite(origin);
  const fits = site.fits.filter(({ topic, subject }) => fit && (topic !== fit.topic || subject !== fit.subject));
  await write({ site: { ...site, fits, places: fit ? site.places : {} } }, []);
}

async function run(command: Command): Promise<CommandResults[Command['type']]> {
  const silently = (task: () => Promise<void>): Promise<null> => inTurn(task).then(() => null);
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
      return silently(() => write({ deleted: command.ids }, command.ids));
    case 'delete-site':
      return silently(() => deleteSite(command.origin));
    case 'forget':
      return silently(() => forget(command));
  }
}

export function obey(command: Command): Promise<CommandReply> {
  return run(command).then(
    (result): CommandReply => ({ ok: true, result }),
    (error: unknown): CommandReply => ({ ok: false, error: error instanceof Error ? error.message : String(error) }),
  );
}
