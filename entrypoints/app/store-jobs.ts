import { mergeSettings } from '../../core/exports/merge-settings';
import type { RestoreResult } from '../../core/model/backup';
import type { SeriesRow } from '../../core/model/snapshot';
import type { Verdict } from '../../core/model/verdict';
import { sendCommand } from '../../core/store/commands';
import { readSettings, updateSettings } from '../../core/store/settings';
import { download } from '../../core/ui/actions/download';
import type { Outcome } from '../../core/ui/app/parts/job-status';
import { backedUp, outOf, rechecked, restored } from '../../core/ui/app/words';
import { formatDate } from '../../core/ui/sentences/time';
import { readRoots, saveParts } from './bridge';
import type { JobTools } from './tab-jobs';

const EVENTS_PER_TURN = 20_000;
const SERIES_PER_TURN = 100;

const eventsIn = (rows: readonly SeriesRow[]): number => rows.reduce((sum, row) => sum + row.eventCount, 0);

/** The longest first, so that no worker is left with one at the end. */
function* turnsOf(rows: readonly SeriesRow[]): Generator<SeriesRow[]> {
  let turn: SeriesRow[] = [];
  for (const row of rows.toSorted((a, b) => b.eventCount - a.eventCount)) {
    turn.push(row);
    if (turn.length < SERIES_PER_TURN && eventsIn(turn) < EVENTS_PER_TURN) continue;
    yield turn;
    turn = [];
  }
  if (turn.length > 0) yield turn;
}

export async function recheckAll(rows: readonly SeriesRow[], tools: JobTools): Promise<Outcome> {
  const roots = await readRoots();
  const turns = [...turnsOf(rows)];
  const before = new Map(rows.map(({ id, verdict }) => [id, verdict]));
  const [verdicts, failures]: [Verdict[], string[]] = [[], []];
  const total = eventsIn(rows);
  let [done, changed] = [0, 0];
  async function work(): Promise<void> {
    const runner = tools.runner();
    for (let turn = turns.shift(); turn && !tools.signal.aborted; turn = turns.shift()) {
      const result = await runner.call(
        'recheck',
        turn.map(({ id }) => id),
        roots,
      );
      if (result.audits.length > 0) await sendCommand({ type: 'store-audits', audits: result.audits });
      failures.push(...result.failures);
      verdicts.push(...result.verdicts.map(({ verdict }) => verdict));
      changed += result.verdicts.filter(({ id, verdict }) => verdict !== before.get(id)).length;
      done += eventsIn(turn);
      tools.progress({ done, total, text: outOf(verdicts.length, rows.length, 'series') });
    }
  }
  await Promise.all(Array.from({ length: Math.min(navigator.hardwareConcurrency, turns.length) }, work));
  return rechecked(verdicts, changed, failures);
}

export async function backUpAll({ runner, progress }: JobTools): Promise<Outcome | undefined> {
  for await (const { done, total, content } of runner().stream('backUp', await readSettings())) {
    progress({ done, total, text: outOf(done, total, 'series') });
    if (!content) continue;
    download(`fair-witness-backup-${formatDate(Date.now())}.jsonl`, content);
    return backedUp(done);
  }
}

export async function restoreFrom(file: File, { runner, progress }: JobTools): Promise<Outcome> {
  const result: RestoreResult = {
    added: 0,
    merged: 0,
    unchanged: 0,
    recipes: 0,
    roots: 0,
    sites: 0,
    recipesKept: [],
    problems: [],
  };
  for await (const step of runner().stream('restore', file)) {
    if ('parts' in step) {
      await saveParts(step.parts, result);
      progress({ done: step.bytes, total: file.size });
    } else if ('site' in step) {
      await sendCommand({ type: 'restore-site', site: step.site });
      result.sites += Number(step.site.known.length + Object.keys(step.site.places).length > 0);
    } else if ('problem' in step) result.problems.push(step.problem);
    else
      await updateSettings((settings) => {
        const [merged, counts] = mergeSettings(settings, step.settings);
        Object.assign(result, counts);
        return { ...settings, ...merged };
      });
  }
  return restored(result);
}
