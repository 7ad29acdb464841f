import { joinRecipes } from '../../core/learn/found-recipes';
import { isDue } from '../../core/model/evidence';
import { recipeCommitment, ruleNamed } from '../../core/schemes/commitments';
import { readKnowledge, readSite } from '../../core/store/records';
import { readSought, writeSought } from '../../core/store/seen-fields';
import { readSettings } from '../../core/store/settings';
import { findResult, pause, type Run, withFound } from '../../core/unread/find-result';
import { plausibleFields } from '../../core/unread/plausible';
import { afterJudging, judgeStale } from './judging';
import { readPast, readSeen, storeFound } from './pointed-fields';
import { changeKnowledge, namesInTabs, queueSearch } from './searching';
import { inTurn } from './writer';

/** After a search in vain, a field must have so many times the values for the next: more, if that one took long. */
const [GROWTH, GROWTH_AFTER_LONG] = [1.1, 2];
const LONG_MS = 1500;
/** For the fields of a site whose search for a rule takes time of its own. */
const SHARED_MS = 2500;

const queued = new Set<string>();

async function seek(origin: string, run: Run): Promise<void> {
  queued.delete(origin);
  const [site, sought] = await Promise.all([readSite(origin), readSought(origin)]);
  const fields = plausibleFields(site, await readSeen(origin));
  if (fields.every(({ where, values }) => values.length < (sought[where] ?? 0))) return;
  const wait = (growth: number): Promise<void> =>
    writeSought(origin, Object.fromEntries(fields.map(({ where, values }) => [where, values.length * growth])));
  // A search that the user stops is not begun again at the next seed.
  await wait(GROWTH_AFTER_LONG);
  const [past, knowledge, settings] = await Promise.all([readPast(site), readKnowledge(origin), readSettings()]);
  const names = await namesInTabs(origin);
  const began = performance.now();
  const hashing = knowledge.known.find((known) => known.topic === 'commitment')?.hashing;
  const recipes = joinRecipes(settings.recipes[origin], knowledge.recipes);
  const commitment = recipeCommitment(ruleNamed(hashing));
  const mostMs = knowledge.searches?.some((search) => search.triedInVain || isDue(search)) ? SHARED_MS : undefined;
  const found = past && (await findResult(site, past, { recipes, run, names, commitment, mostMs, isLive: true }));
  // It may have been stopped, or its site deleted.
  if (!(await run(pause()))) return;
  if (!found) return performance.now() - began < LONG_MS ? wait(GROWTH) : undefined;
  await writeSought(origin, {});
  await changeKnowledge(origin, (held) => withFound(held, found));
  await afterJudging(() => inTurn(() => storeFound(origin, found.pointer)));
  judgeStale();
}

/** Looks for the field that holds a site's results, if some of its bets have none. */
export function seekResultLater(origin: string): void {
  if (queued.has(origin)) return;
  queued.add(origin);
  queueSearch(origin, (run) => seek(origin, run)).catch(console.error);
}

/** A new recipe may give a field that earlier searches left. */
export const seekResultAgain = (origin: string): Promise<void> =>
  writeSought(origin, {}).then(() => seekResultLater(origin));
