import * as z from 'zod/mini';
import { lineReader } from '../decode/files/lines';
import { type BackupProblem, Dates, KeptSettings, SiteBackup } from '../model/backup';
import { InputError } from '../model/input-problem';
import { ManyEvents } from '../model/many-events';
import { type Series, SeriesHeader } from '../model/series';
import { Count } from '../model/values';
import { EventV1, type Fit, fromVersion1, HeaderV1 } from '../model/version-1';
import { checkedLine, isIntact } from './line-check';

// A backup is JSON Lines: an opening; a line for each site; for each series its header, then its events in parts; a closing.
const FORMAT = 'fair-witness-backup';
const VERSION = 5;
const EVENTS_PER_LINE = 1000;
const MAX_LINE_LENGTH = 2 ** 26;

const Versioned = z.object({ format: z.literal(FORMAT), version: Count });
const Closing = z.object({ seriesCount: Count });
const Line = z.union([
  z.object({ events: ManyEvents }),
  z.object({ series: SeriesHeader, eventCount: Count, dates: z.optional(Dates) }),
  z.object({ site: SiteBackup }),
  Closing,
]);
/** The `known` of version 1 waits in `fits` until the series' events are all there. */
const LineV1 = z.union([
  z.object({ events: z.array(EventV1) }),
  z.pipe(
    z.object({ series: HeaderV1, eventCount: Count }),
    z.transform(({ series: { known = [], ...series }, eventCount }) => ({ series, eventCount, fits: known })),
  ),
  Closing,
]);
type Line = z.infer<typeof Line | typeof LineV1>;

type Stream<T> = AsyncIterable<T> | Iterable<T>;
export type DatedSeries = Series & { dates?: Dates };
export type BackupItem =
  { settings: KeptSettings } | { site: SiteBackup } | { series: DatedSeries } | { problem: BackupProblem };

export async function* writeBackup(
  all: Stream<DatedSeries>,
  settings: KeptSettings,
  sites: Stream<SiteBackup> = [],
): AsyncGenerator<string> {
  yield checkedLine({ format: FORMAT, version: VERSION, ...KeptSettings.parse(settings) });
  for await (const site of sites) yield checkedLine({ site });
  let seriesCount = 0;
  for await (const { events, dates, ...series } of all) {
    seriesCount += 1;
    yield checkedLine({ series, eventCount: events.length, dates });
    for (let at = 0; at < events.length; at += EVENTS_PER_LINE) {
      yield checkedLine({ events: events.slice(at, at + EVENTS_PER_LINE) });
    }
  }
  yield checkedLine({ seriesCount });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** Gives only whole series, since one that lacked its mismatched round would pass. Damage to one spares the rest. */
class BackupReader {
  readonly items: BackupItem[] = [];
  stage: 'opening' | 'series' | 'closed' | 'refused' = 'opening';
  private open: { series: Series; dates?: Dates; eventCount: number; fits?: Fit[]; line: number } | undefined;
  private schema: z.ZodMiniType<Line> = Line;
  private begun = 0;
  /** A damaged line has been reported, and what follows it belongs to no series until the next header. */
  private skipping = false;

  async read(text: string, line: number): Promise<void> {
    if (text.trim() === '' || this.stage === 'refused') return;
    const isWhole = await isIntact(text.trim());
    if (this.stage === 'opening') this.readOpening(parseJson(text), line, isWhole);
    else this.readLine(isWhole ? this.schema.safeParse(parseJson(text)).data : undefined, line);
  }

  /** Ends the reading before the closing line. */
  stop(code: 'cut-short' | 'line-too-long', line?: number): void {
    this.abandon();
    this.report(this.stage === 'opening' ? 'not-a-backup' : code, line);
  }

  private readOpening(value: unknown, line: number, isWhole: boolean): void {
    const version = Versioned.safeParse(value).data?.version ?? 0;
    const settings = KeptSettings.safeParse(value).data;
    if (version === 1) this.schema = LineV1;
    this.stage = version >= 1 && version <= VERSION ? 'series' : 'refused';
    if (this.stage === 'refused') this.report(version ? 'newer-version' : 'not-a-backup', line);
    else if (settings && isWhole) this.items.push({ settings });
    else this.report('line-unreadable', line);
  }

  private readLine(read: Line | undefined, line: number): void {
    if (read && 'series' in read) {
      this.abandon();
      // Anyone can write a backup, so nothing in one counts as witnessed.
      const source = read.series.source === 'captured' ? 'restored' : read.series.source;
      this.open = { ...read, series: { ...read.series, source, events: [] }, line };
      this.begun += 1;
      this.skipping = false;
      this.stage = 'series';
    } else if (read && 'site' in read) {
      this.items.push(read);
    } else if (read && 'seriesCount' in read) {
      this.abandon();
      if (read.seriesCount !== this.begun) this.report('cut-short', line);
      this.stage = 'closed';
    } else if (read && this.open) {
      for (const event of read.events) this.open.series.events.push(event);
    } else if (!read || !this.skipping) {
      this.report('line-unreadable', line);
      this.abandon();
      this.skipping = true;
    }
    if (this.open && this.open.series.events.length === this.open.eventCount) {
      const { series, fits, dates } = this.open;
      this.items.push({
        series: fits ? fromVersion1({ ...series, known: fits }) : { ...series, ...(dates && { dates }) },
      });
      this.open = undefined;
    }
  }

  private abandon(): void {
    if (this.open) this.report('series-broken', this.open.line, this.open.series.origin ?? this.open.series.id);
    this.open = undefined;
  }

  private report(code: BackupProblem['code'], line?: number, series?: string): void {
    this.items.push({ problem: { code, line, series } });
  }
}

export async function* readBackup(chunks: Stream<string>): AsyncGenerator<BackupItem> {
  const reader = new BackupReader();
  const waiting: [text: string, line: number][] = [];
  const lines = lineReader('\n', MAX_LINE_LENGTH, (text, line) => void waiting.push([text, line]));
  async function readWaiting(): Promise<void> {
    for (const [text, line] of waiting.splice(0)) await reader.read(text, line);
  }
  try {
    for await (const chunk of chunks) {
      lines.push(chunk);
      await readWaiting();
      yield* reader.items.splice(0);
      if (reader.stage === 'refused') return;
    }
    lines.end();
    await readWaiting();
    if (reader.stage === 'opening' || reader.stage === 'series') reader.stop('cut-short');
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    await readWaiting();
    reader.stop('line-too-long', error.problem.line);
  }
  yield* reader.items;
}
