import { FileSeries, type Group } from '../assemble/files/file-series';
import { seriesOf } from '../assemble/files/series-of';
import { audit } from '../examine';
import type { Recipe } from '../model/recipe';
import type { Series } from '../model/series';
import type { SeriesResult, Verification } from '../model/verification';
import { withStampFindings } from '../stamps/findings';
import { type FileReader, openFile } from './file-reader';
import { finishInput } from './finish-input';
import { mergeSlices } from './merge';
import { RuleFinder, type SearchSettings, type Slice } from './pooling';
import { exporterAudit } from './proof';
import { carriedRules } from './proof-rules';
import { stampsOf } from './stamps';
import { Totals } from './totals';

/** A series is audited whenever it holds this many rounds. */
const SLICE = 4096;
/** Rounds left for the next slice, so that even the last is long enough to fit a scheme to. */
const LEFT_OVER = 64;
/** Past this many rounds in memory, every series is audited as far as it goes. */
const MAX_HELD = 50_000;
/** Rounds that may wait for a later line or file to give their seed. */
const MAX_WAITING = 500_000;
/** Past this many series, the oldest are closed. A later line under the same seeds starts another. */
const MAX_OPEN = 2000;

const FROM_FILE = { source: 'file' } as const;

/** Rounds that have been taken out of their series, and where each was read. */
interface Due extends Slice, Pick<Group, 'lines' | 'files'> {
  group: Group;
  offset: number;
  isLast: boolean;
}

/** Audits files of any length as they are read, in bounded memory. */
export class Verifier {
  readonly #input: FileSeries;
  readonly #totals = new Totals();
  readonly #soFar = new Map<Group, SeriesResult>();
  readonly #finder: RuleFinder;
  readonly #due: Due[] = [];
  #lastAudited = 0;

  constructor(recipes: readonly Recipe[] = [], settings?: SearchSettings) {
    this.#input = new FileSeries(recipes);
    this.#finder = new RuleFinder(settings);
  }

  get roundsRead(): number {
    return this.#input.added;
  }

  open(file?: string): FileReader {
    return openFile(this.#input, file, this.#finder, () => this.#auditSoFar());
  }

  async finish(rootsPem: readonly string[] = []): Promise<Verification> {
    const input = this.#input;
    await finishInput(input, this.#finder);
    for (const { series, file } of input.recorded) {
      const { source, origin, game, gameId } = series;
      const judged = audit(series);
      const findings = judged.findings.map((finding) => ({ ...finding, file }));
      this.#totals.add({ ...judged, findings, file, source, origin, game, gameId });
    }
    for (const { series, audit, file } of input.proofs) {
      const stamps = await stampsOf(series, rootsPem);
      const { source, origin, game, gameId } = series;
      const judged = withStampFindings(audit, stamps);
      const findings = judged.findings.map((finding) => ({ ...finding, file }));
      const exporter = exporterAudit(series);
      this.#totals.add({ ...judged, findings, file, source, origin, game, gameId, stamps, exporter });
    }
    const isEmpty = input.added + input.proofs.length + input.recorded.length === 0;
    if (isEmpty && input.problems.length === 0) input.problems.push({ code: 'recipe-alone' });
    for (const group of input.groups.values()) this.#close(group);
    for (const due of this.#due) due.mayWait = false;
    this.#auditDue();
    return this.#totals.finish(input.problems, [...this.#finder.reports(), ...carriedRules(input.proofs)], input.notes);
  }

  #auditSoFar(): void {
    const input = this.#input;
    if (input.added - this.#lastAudited < SLICE) return;
    this.#lastAudited = input.added;
    let [held, waiting] = [0, 0];
    for (const group of input.groups.values()) {
      const { length } = group.rounds;
      // An entry with no rounds is there to supply a seed or a commitment, which is settled at the end.
      if (length === 0 && group.taken === 0 && input.groups.size <= MAX_WAITING / 10) continue;
      if (!input.reveal(group)) {
        waiting += length + 10;
        if (waiting <= MAX_WAITING) continue;
      }
      if (input.groups.size > MAX_OPEN) this.#close(group);
      else if (length >= SLICE) this.#cut(group, length - LEFT_OVER, false);
      else if (held > MAX_HELD && length > 0) this.#cut(group, length, false);
      else held += length;
    }
    this.#auditDue();
  }

  #close(group: Group): void {
    const done = group.rounds.length === 0 ? this.#soFar.get(group) : undefined;
    if (done) {
      this.#totals.add(done);
      this.#soFar.delete(group);
    } else this.#cut(group, group.rounds.length, true);
    this.#input.remove(group);
  }

  /** Takes a series' next rounds out, to be audited. */
  #cut(group: Group, count: number, isLast: boolean): void {
    const [lines, files] = [group.lines.splice(0, count), group.files.splice(0, count)];
    const series = seriesOf(group.stated, group.rounds.splice(0, count), this.#input.recipes);
    series.neighbours = group.neighbours;
    this.#due.push({ group, series, offset: group.taken, lines, files, isLast, mayWait: isLast });
    group.taken += count;
  }

  /** Slices that name no rule find one together. A short series for which they find none waits for later lines. */
  #auditDue(): void {
    const due = this.#due.splice(0);
    for (const [at, series] of this.#finder.place(due).entries()) {
      if (series) this.#audit(due[at] as Due, series);
      else this.#due.push(due[at] as Due);
    }
  }

  #audit({ group, offset, lines, files, isLast }: Due, series: Series): void {
    const { stated, file, line } = group;
    // Added in place: with a seed for every line, copying these objects would cost as much as the hashing.
    const slice: SeriesResult = Object.assign(
      audit(series),
      { file, line, game: stated.game, gameId: stated.gameId },
      FROM_FILE,
    );
    for (const finding of slice.findings) {
      const { round } = finding;
      finding.file = round === undefined ? file : files[round];
      finding.line = round === undefined ? line : lines[round];
      if (round !== undefined) finding.round = offset + round;
    }
    const earlier = this.#soFar.get(group);
    const merged = earlier ? mergeSlices(earlier, slice) : slice;
    if (isLast) {
      this.#totals.add(merged);
      this.#soFar.delete(group);
    } else this.#soFar.set(group, merged);
  }
}
