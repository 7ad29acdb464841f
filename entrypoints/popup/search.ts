import { isSameSubject } from '../../core/assemble/groups';
import type { SeriesEntry } from '../../core/model/entry';
import type { Search } from '../../core/model/evidence';
import { readKnowledge } from '../../core/store/records';
import { readSearchProgress } from '../../core/store/session';
import type { RuleSearch } from '../../core/ui/popup/state';

/** The search that a game's verdict waits for, or any of its site's that is running or was stopped. */
export async function readSearch(entry: SeriesEntry | undefined): Promise<RuleSearch | undefined> {
  if (entry?.source !== 'captured' || entry.origin === undefined) return undefined;
  const { id, origin, audit } = entry;
  const running = await readSearchProgress();
  const progress = running?.origin === origin ? running : undefined;
  if (!progress && (audit.verdict === 'verified' || audit.verdict === 'reproduced')) return undefined;
  const { known, samples, searches = [] } = await readKnowledge(origin);
  const hasNoRule = ({ subject }: Search): boolean =>
    !known.some((each) => 'subject' in each && isSameSubject(each.subject, subject));
  // Before its seed comes, a game is taken to be like the last.
  const own = audit.verdict === 'waiting' ? samples.slice(-1) : samples.filter(({ series }) => series === id);
  const isOwn = ({ subject }: Search): boolean => own.some((sample) => isSameSubject(sample.subject, subject));
  const search =
    searches.findLast((each) => isOwn(each) && (each.stopped || hasNoRule(each))) ?? (progress && searches.at(-1));
  return search && { ...search, origin, progress };
}
