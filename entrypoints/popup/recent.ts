import type { SeriesRow } from '../../core/model/snapshot';
import { LiveRows, storedRow } from '../../core/store/live-rows';
import { listEarlier } from '../../core/store/read';
import type { Recent } from '../../core/ui/popup/state';
import { type Folded, foldSittings, isSitting } from '../../core/ui/sittings';

const LINES = 6;
/** The earliest lines may be the last bets of a sitting, too few as yet to be folded. */
const SPARE_LINES = 24;
const FIRST_PAGE = 32;
const PAGE = 1000;

/** Reads a site's series from the latest back, only as far as the popup's lines reach. A sitting is read to its start. */
export class RecentReader {
  /** For each site, the time from which on all of its series are held. 0 once there are no earlier ones. */
  private readonly heldFrom = new Map<string, number>();
  /** The popup follows the store itself, and asks again. */
  private readonly rows = new LiveRows(() => undefined);

  /** Reads one page for each site that needs it, so a long sitting takes several calls. */
  async read(origins: readonly string[]): Promise<Recent> {
    for (const origin of origins) {
      if (this.needsMore(origin, await this.linesOf(origin))) await this.readPage(origin);
    }
    const recent: Recent = { lines: [], unfinished: [], more: false };
    for (const origin of origins) {
      const lines = await this.linesOf(origin);
      recent.lines.push(...lines.slice(0, LINES));
      if (!this.needsMore(origin, lines)) continue;
      recent.more = true;
      recent.unfinished.push(...lines.slice(-1).filter(isSitting));
    }
    return { ...recent, lines: recent.lines.sort((a, b) => b.created - a.created).slice(0, LINES) };
  }

  private async linesOf(origin: string): Promise<Folded[]> {
    const from = this.heldFrom.get(origin) ?? Number.POSITIVE_INFINITY;
    const isHeld = (row: SeriesRow): boolean => row.origin === origin && row.created >= from;
    return foldSittings((await this.rows.current()).filter(isHeld));
  }

  private needsMore(origin: string, lines: readonly Folded[]): boolean {
    if (this.heldFrom.get(origin) === 0) return false;
    const spare = lines.slice(LINES);
    return spare.length < SPARE_LINES && !spare.some(isSitting);
  }

  private async readPage(origin: string): Promise<void> {
    const before = this.heldFrom.get(origin);
    const count = before === undefined ? FIRST_PAGE : PAGE;
    const entries = await listEarlier(origin, before ?? Number.POSITIVE_INFINITY, count);
    this.rows.add(entries.map(storedRow));
    this.heldFrom.set(origin, entries.length > count ? (entries.at(-1)?.created ?? 0) : 0);
  }
}
