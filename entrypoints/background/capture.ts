import type { Browser } from 'wxt/browser';
import { unread } from '../../core/assemble/file-batch';
import { type CaptureMessage, type CaptureReply, parseReading } from '../../core/model/messages';
import { pointedIn } from '../../core/model/pointing';
import { emptyVisit, type Visit } from '../../core/model/site-state';
import { isEnabled } from '../../core/store/hosts';
import { readVisit } from '../../core/store/records';
import { judgeStale } from './judging';
import { onParcel, takeParcels } from './parcels';
import { fileReadings } from './readings';
import { markLostWrites, noteRefusedWrite } from './refused-writes';
import { Update } from './update';
import { inTurn, reportFault } from './writer';

type Batch = Omit<CaptureMessage, 'readings'> & { readings: unknown[] };
type Sender = Pick<Browser.runtime.MessageSender, 'origin'> & { tab?: Partial<Browser.tabs.Tab> };

const MOST_AHEAD = 256;

/** Whether this batch is news. If so, the visit now counts it. */
function admit(visit: Visit, batch: number): boolean {
  if (batch < visit.batches || visit.ahead.includes(batch)) return false;
  visit.ahead.push(batch);
  // A page whose site was deleted goes on from the middle of its count.
  if (visit.ahead.length > MOST_AHEAD) visit.batches = Math.min(...visit.ahead);
  while (visit.ahead.includes(visit.batches)) visit.batches++;
  visit.ahead = visit.ahead.filter((other) => other > visit.batches);
  return true;
}

/** `tab` is absent for a parcel. If none of its page's batches had arrived, it is taken for the tab last played in. */
async function storeBatch(
  { document, batch, readings }: Batch,
  origin: string,
  tab?: Sender['tab'],
): Promise<CaptureReply> {
  // A tab goes on sending after its site is switched off.
  if (!(await isEnabled(origin))) return { status: 'disabled' };
  const id = `${origin} ${document}`;
  try {
    const [update, held] = await Promise.all([Update.open(origin), readVisit(id)]);
    const { site } = update.transaction;
    const visit = held ?? emptyVisit(id, tab?.id ?? site.inPlay.at(-1)?.tab ?? 0, ++site.seq, 0);
    visit.time = Date.now();
    if (!admit(visit, batch)) return { status: 'stored', places: site.places, pointed: pointedIn(site) };
    const parsed = readings.map((value) => parseReading(value) ?? unread(Date.now()));
    await markLostWrites(
      update.transaction,
      visit,
      parsed.some(
        ({ statements, loose }) =>
          loose?.some(({ label }) => !label) || statements.some(({ serverSeed }) => serverSeed),
      ),
    );
    const recall = await fileReadings(update, visit, parsed, {
      origin,
      tab: visit.tab,
      top: URL.parse(tab?.url ?? '')?.origin,
    });
    return { status: 'stored', places: site.places, pointed: pointedIn(site), ...(recall && { recall }) };
  } catch (error) {
    if (tab?.id !== undefined) await noteRefusedWrite({ origin, visit: id, tab: tab.id, batch });
    await reportFault(error);
    return { status: 'retry' };
  }
}

/** Whether a parcel is waiting that the store has refused. */
let parcelRefused = false;

/** A batch that arrived both as a message and in a parcel is counted once. */
function storeParcels(): Promise<void> {
  parcelRefused = false;
  return takeParcels(async ({ origin, batches }): Promise<boolean> => {
    for (const batch of batches) parcelRefused ||= (await storeBatch(batch, origin)).status === 'retry';
    return !parcelRefused;
  });
}

export function collectParcels(): void {
  onParcel(() => void inTurn(storeParcels));
  void inTurn(storeParcels);
}

export function receiveBatch(message: Batch, { origin, tab }: Sender): Promise<CaptureReply> {
  // The turn is taken before anything is awaited, so that batches are stamped in the order that they came.
  return inTurn(async (): Promise<CaptureReply> => {
    if (origin === undefined || tab?.id === undefined || tab.incognito) return { status: 'disabled' };
    // What the page before this one left behind came first.
    if (message.batch === 0 || parcelRefused) await storeParcels();
    if (message.batch === 0) judgeStale();
    return storeBatch(message, origin, tab);
  });
}
