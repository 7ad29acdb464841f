import { findRecipe } from '../../core/schemes/registry';
import { sendCommand } from '../../core/store/commands';
import { getEntry } from '../../core/store/read';
import type { Checked } from '../../core/ui/app/check/result-view';
import { asFitted } from '../../core/ui/sentences/found-rule';

/** A likely rule is told in words, so a built-in one needs its recipe too. */
export function withRecipes(checked: Checked): Checked {
  const rules = checked.rules?.map((report) => {
    const recipe = report.recipe ?? findRecipe(report.scheme ?? '');
    return { ...report, recipe: recipe && asFitted(recipe, report.variant) };
  });
  return { ...checked, rules };
}

/** Gives each pasted seed to the stored game that waits for it. */
export async function withCompleted(checked: Checked): Promise<Checked> {
  const ids = new Set<string>();
  let unused = 0;
  for (const seed of checked.seeds) {
    const opened = (await sendCommand({ type: 'paste-seed', seed })).ids;
    for (const id of opened) ids.add(id);
    if (opened.length === 0) unused += 1;
  }
  const entries = await Promise.all([...ids].map(getEntry));
  const stored = entries.flatMap((entry) => (entry && entry.source !== 'file' ? entry : []));
  // A seed that has found its game is no longer alone.
  const found = ids.size > 0 && unused === 0;
  return {
    ...checked,
    completed: stored,
    problems: checked.problems.filter(({ code }) => !found || code !== 'seed-alone'),
  };
}
