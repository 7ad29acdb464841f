import { addFits } from '../audit/fits';
import { audit } from '../examine';
import type { Audit } from '../model/audit';
import type { Head } from '../model/ledger';
import type { Fit } from '../model/series';
import type { Docket } from './docket';
import { LIMITS } from './limits';

function teach({ site }: Docket, head: Head, fits: Fit[]): void {
  // A game whose seed came first is judged again after each hand, and must count only once.
  const added = fits.flatMap((fit): Fit[] => {
    const before = head.taught?.find(
      ({ topic, subject, choice }) => topic === fit.topic && subject === fit.subject && choice === fit.choice,
    );
    if (!before) return [fit];
    return fit.bits > before.bits ? [{ ...fit, bits: fit.bits - before.bits, games: 0 }] : [];
  });
  if (added.length === 0) return;
  head.taught = fits;
  const all = addFits(site.fits, added);
  site.fits = [...all.filter((fit) => fit.pinned), ...all.filter((fit) => !fit.pinned).slice(-LIMITS.unpinnedFits)];
}

/** Audits a series with the events not yet stored, and lets the site's later games learn from it. */
export async function judge(docket: Docket, head: Head): Promise<Audit> {
  const events = (await docket.events(head, false)).sort((a, b) => a.seq - b.seq);
  const result = audit({ ...head.header, damaged: docket.damaged(head), events });
  head.stirred = undefined;
  if (head.header.source === 'captured') teach(docket, head, result.fits);
  return result;
}
