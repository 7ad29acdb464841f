import { joinRecipes, withUsedRecipes } from '../../core/learn/found-recipes';
import type { SiteBackup } from '../../core/model/backup';
import { keyOf } from '../../core/model/knowledge';
import { readKnowledge, readSite } from '../../core/store/records';
import { write } from './writer';

/** Adds what a backup knows of a site. What this browser has learned by itself stays as it is. */
export async function restoreSite(backup: SiteBackup): Promise<void> {
  const { origin, places, saltKey, habits, spendingBets } = backup;
  const [here, held] = await Promise.all([readSite(origin), readKnowledge(origin)]);
  const isNew = here.seq === 0;
  const added = backup.known
    .filter((entry) => !held.known.some((own) => keyOf(own) === keyOf(entry)))
    // It was not known here before the games that this browser has already seen.
    .map((entry) => ({ ...entry, since: Math.max(entry.since, here.seq) }));
  const knowledge = { ...held, known: [...held.known, ...added], samples: isNew ? backup.samples : held.samples };
  const site = {
    ...here,
    seq: Math.max(here.seq, backup.seq),
    places: { ...places, ...here.places },
    saltKey: here.saltKey ?? saltKey,
    habits: here.habits ?? habits,
    spendingBets: here.spendingBets ?? spendingBets,
  };
  await write({ site, knowledge: [withUsedRecipes(knowledge, joinRecipes(held.recipes, backup.recipes))] }, []);
}
