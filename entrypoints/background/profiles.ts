import { isFollowed } from '../../core/assemble/series-state';
import { withImportedIds, withSisters } from '../../core/learn/imported-recipes';
import { type Known, rulesOf } from '../../core/model/knowledge';
import { isPending } from '../../core/model/pointing';
import { isImported, type Recipe, savedId } from '../../core/model/recipe';
import type { SharedProfile } from '../../core/model/site-profile';
import { cuesOf } from '../../core/read/general/cues';
import { isMoney, keyOf } from '../../core/read/traffic/fields';
import type { SeriesRecord } from '../../core/store/database';
import { listEntries } from '../../core/store/read';
import { readKnowledge, readRecord, readSite } from '../../core/store/records';
import { readSettings, updateSettings } from '../../core/store/settings';
import { judgeStale } from './judging';
import { addCandidates, unpoint } from './pointed-fields';
import { write } from './writer';

/** So many of a site's latest games are tried again with a profile's recipes. */
const RECENT_SERIES = 48;

const replacingImported = (held: readonly Recipe[] = [], imported: readonly Recipe[]): Recipe[] => [
  ...held.filter((recipe) => !isImported(recipe)),
  ...imported,
];

/** A field called `accessToken` or `balance` is not even tried. */
const namesPrivateValue = (where: string): boolean => cuesOf(keyOf(where)).private === true || isMoney(where);

/** The site's games that have no verdict yet, to be judged again with other recipes. */
async function undecidedWith(origin: string, change: (held?: readonly Recipe[]) => Recipe[]): Promise<SeriesRecord[]> {
  const entries = await listEntries({ origin, limit: RECENT_SERIES });
  const undecided = entries.filter(({ audit }) => audit.verdict === 'incomplete' || audit.verdict === 'waiting');
  const records = await Promise.all(undecided.map(({ id }) => readRecord(id)));
  return records.flatMap((record): SeriesRecord[] => {
    if (!record || !isFollowed(record.state)) return [];
    const header = { ...record.state.header, recipes: change(record.state.header.recipes) };
    return [{ ...record, stale: 1, state: { ...record.state, header } }];
  });
}

/** Fields that the seeds have confirmed are the site's own by now, and stay until they are forgotten. */
async function dropWaitingPlaces(origin: string): Promise<void> {
  const places = (await readSettings()).profiles[origin]?.places ?? {};
  for (const pointer of (await readSite(origin)).pointed ?? [])
    if (isPending(pointer) && places[pointer.where] === pointer.meaning)
      await unpoint({ origin, where: pointer.where });
}

/**
 * Gives a site a profile in place of any that it had, or none. Its fields and recipes only join the candidates that
 * the seeds have to confirm, and nothing else in it is believed.
 */
export async function setProfile(origin: string, given?: SharedProfile): Promise<void> {
  const profile = given && withImportedIds(given);
  const imported = profile?.recipes?.flatMap(withSisters) ?? [];
  await dropWaitingPlaces(origin);
  await updateSettings((settings) => {
    const { [origin]: _, ...profiles } = settings.profiles;
    const { [origin]: held, ...recipes } = settings.recipes;
    const all = replacingImported(held, imported);
    return {
      ...settings,
      profiles: profile ? { ...profiles, [origin]: profile } : profiles,
      recipes: all.length > 0 ? { ...recipes, [origin]: all } : recipes,
    };
  });

  const knowledge = await readKnowledge(origin);
  const restsOnRemoved = (entry: Known): boolean =>
    rulesOf(entry).some(({ scheme }) => isImported({ id: scheme }) && !imported.some(({ id }) => id === scheme));
  const known = knowledge.known.filter((entry) => !restsOnRemoved(entry));
  await write(
    {
      records: await undecidedWith(origin, (held) => replacingImported(held, imported)),
      knowledge: [{ ...knowledge, known }],
    },
    [],
  );
  const places = Object.entries(profile?.places ?? {}).filter(([where]) => !namesPrivateValue(where));
  if (places.length > 0) await addCandidates(origin, Object.fromEntries(places));
  judgeStale();
}

/** Gives the site's undecided games a recipe that was saved after they began, in place of its earlier versions. */
export async function tryRecipe(origin: string, recipe: Recipe): Promise<void> {
  const isEarlier = ({ id }: Recipe): boolean => savedId(id) === savedId(recipe.id);
  await write(
    { records: await undecidedWith(origin, (held = []) => [...held.filter((each) => !isEarlier(each)), recipe]) },
    [],
  );
  judgeStale();
}
