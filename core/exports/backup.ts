import * as z from 'zod/mini';
import { lineReader } from '../decode/files/lines';
import type { BackupProblem } from '../model/backup';
import { InputError } from '../model/input-problem';
import { ManyEvents } from '../model/many-events';
import { type Series, SeriesHeader } from '../model/series';
import { Settings } from '../model/settings';
import { Count } from '../model/values';
import { EventV1, type Fit, fromVersion1, HeaderV1 } from '../model/version-1';

// A backup is JSON Lines: an opening; for each series its header, then its events in parts; a closing.
const FORMAT = 'fair-witness-backup';
const VERSION = 4;
const EVENTS_PER_LINE = 1000;
const MAX_LINE_LENGTH = 2 ** 26;

const Versioned = z.object({ format: z.literal(FORMAT), version: Count });
const Opening = z.extend(Versioned, { recipes: Settings.shape.recipes });
const Closing = z.object({ seriesCount: Count });
const Line = z.union([
  z.object({ events: ManyEvents }),
  z.object({ series: SeriesHeader, eventCount: Count }),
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

type Recipes = Settings['recipes'];
type Stream<T> = AsyncIterable<T> | Iterable<T>;
export type BackupItem = { recipes: Recipes } | { series: Series } | { problem: BackupProblem };

const jsonLine = (value: unknown): string => `${JSON.stringify(value)}\n`;

export async function* writeBackup(all: Stream<Series>, recipes: Recipes): AsyncGenerator<string> {
  yield jsonLine({ format: FORMAT, version: VERSION, recipes });
  let seriesCount = 0;
  for await (const { events, ...series } of all) {
    seriesCount += 1;
    yield jsonLine({ series, eventCount: events.length });
    for (let at = 0; at < events.length; at += EVENTS_PER_LINE) {
      yield jsonLine({ events: events.slice(at, at + EVENTS_PER_LINE) });
    }
  }
  yield jsonLine({ seriesCount });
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
  private open: { series: Series; eventCount: number; fits?: Fit[]; line: number } | undefined;
  private schema: z.ZodMiniType<Line> = Line;
  private begun = 0;
  /** A damaged line has been reported, and what follows it belongs to no series until the next header. */
  private skipping = false;

  read(text: string, line: number): void {
    if (text.trim() === '' || this.stage === 'refused') return;
    if (this.stage === 'opening') this.readOpening(parseJson(text), line);
    else this.readLine(this.schema.safeParse(parseJson(text)).data, line);
  }

  /** Ends the reading before the closing line. */
  stop(code: 'cut-short' | 'line-too-long', line?: number): void {
    this.abandon();
    this.report(this.stage === 'opening' ? 'not-a-backup' : code, line);
  }

  private readOpening(value: unknown, line: number): void {
    const version = Versioned.safeParse(value).data?.version ?? 0;
    const recipes = Opening.safeParse(value).data?.recipes;
    if (version === 1) this.schema = LineV1;
    this.stage = version >= 1 && version <= VERSION ? 'series' : 'refused';
    if (this.stage === 'refused') this.report(version ? 'newer-version' : 'not-a-backup', line);
    else if (recipes) this.items.push({ recipes });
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
      const { series, fits } = this.open;
      this.items.push({ series: fits ? fromVersion1({ ...series, known: fits }) : series });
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
  const lines = lineReader('\n', MAX_LINE_LENGTH, (text, line) => reader.read(text, line));
  try {
    for await (const chunk of chunks) {
      lines.push(chunk);
      yield* reader.items.splice(0);
      if (reader.stage === 'refused') return;
    }
    lines.end();
    if (reader.stage === 'opening' || reader.stage === 'series') reader.stop('cut-short');
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    reader.stop('line-too-long', error.problem.line);
  }
  yield* reader.items;
}

/** Adds the backup's recipes. Where a site already has another of that name, it stays, and is listed in `kept`. */
export function mergeRecipes(held: Recipes, restored: Recipes): { recipes: Recipes; added: number; kept: string[] } {
  const merged = new Map(Object.entries(held));
  const kept: string[] = [];
  let added = 0;
  for (const [origin, recipes] of Object.entries(restored)) {
    for (const recipe of recipes) {
      const own = merged.get(origin) ?? [];
      const namesake = own.find(({ id }) => id === recipe.id);
      if (!namesake) {
        merged.set(origin, [...own, recipe]);
        added += 1;
      } else if (JSON.stringify(namesake) !== JSON.stringify(recipe)) kept.push(recipe.id);
    }
  }
  return { recipes: Object.fromEntries(merged), added, kept };
}
