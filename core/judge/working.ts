import { assemble } from '../assemble/record';
import type { RoundReport, WorkingStep } from '../model/audit';
import type { Series } from '../model/series';
import { findScheme } from '../schemes/registry';
import { openCommitment } from './opening';

/** The arithmetic behind one round, from the revealed seed on. Empty while there is none. */
export function workingOf(series: Series, report: RoundReport): WorkingStep[] {
  const scheme = report.scheme === undefined ? undefined : findScheme(report.scheme, series.recipes);
  const record = assemble({ ...series, events: series.events.filter((event) => event.kind !== 'round') });
  const seed = (record.reveals.length > 1 ? openCommitment(record).reveal : record.reveals[0])?.seed;
  if (!scheme || seed === undefined || (scheme.usesClientSeed && report.clientSeed === undefined)) return [];
  const round = { params: report.params, outcome: report.got ?? report.deal?.deck };
  return scheme.dealer(seed).working(report.clientSeed ?? '', report.nonce ?? 0, round, report.variant);
}
