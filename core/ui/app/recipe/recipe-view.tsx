import type { ComponentChildren, JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Recipe } from '../../../model/recipe';
import type { Settings } from '../../../model/settings';
import { Disclosure } from '../../components/disclosure';
import { RuleSteps } from '../../components/found-rule';
import { useAction } from '../../components/use-action';
import { siteName } from '../../sentences/series';
import { ToolPage } from '../check/tool-page';
import { AreaField, SelectField, TextField } from '../parts/fields';
import { FileButton } from '../parts/file-button';
import { Form } from '../parts/form';
import { Notice } from '../parts/job-status';
import { asOwn, originOf, withFreeName } from './own-recipe';
import { RecipeFields } from './recipe-fields';
import { MAX_RECIPE_LENGTH, type ParsedRecipe, parseRecipe, recipeText } from './recipe-text';

export interface RecipeViewProps {
  text: string;
  onText(text: string): void;
  parsed: ParsedRecipe;
  saved: Settings['recipes'];
  /** The enabled sites' patterns. */
  sites: readonly string[];
  /** The site of the game that it was opened from. */
  site?: string;
  /** The recipe gives the known rounds' outcomes. */
  proven: boolean;
  onSave(recipe: Recipe, origin: string): Promise<void>;
  onShare(recipe: Recipe): void;
  /** Where it is tried. */
  children: ComponentChildren;
}

function Describe({ text, onText, parsed, saved }: RecipeViewProps): JSX.Element {
  const { run, status } = useAction('Not loaded');
  const own = Object.entries(saved).flatMap(([origin, recipes]) => recipes.map((recipe) => ({ origin, recipe })));
  async function load(file: File): Promise<void> {
    const loaded = await file.slice(0, 4 * MAX_RECIPE_LENGTH).text();
    const { recipe } = parseRecipe(loaded);
    onText(recipe ? recipeText(asOwn(recipe, {})) : loaded);
  }
  const source = (): JSX.Element => <AreaField label="Recipe as JSON" rows={14} value={text} onValue={onText} />;
  return (
    <div class="panel stack">
      <div class="row">
        <h2 class="step grow">1. Describe it</h2>
        <FileButton label="Load from a file" onFiles={([file]) => run(() => load(file))} />
      </div>
      {status}
      {own.length > 0 && (
        <SelectField
          label="Start from a saved recipe"
          value=""
          onValue={(index) => index && onText(recipeText(own[Number(index)]?.recipe ?? {}))}
        >
          <option value="">Choose…</option>
          {own.map(({ origin, recipe }, index) => (
            <option key={index} value={index}>
              {recipe.id} for {siteName(origin)}
            </option>
          ))}
        </SelectField>
      )}
      {parsed.json && <RecipeFields json={parsed.json} onJson={(json) => onText(recipeText(json))} />}
      <Disclosure title="Edit it as text, with every option">{source}</Disclosure>
      <div role="status">
        {parsed.problems.length > 0 && (
          <Notice tone="incomplete" text="This is not a recipe yet." details={parsed.problems} />
        )}
      </div>
    </div>
  );
}

function Keep({
  parsed: { recipe },
  saved,
  sites,
  site: start = '',
  proven,
  onSave,
  onShare,
}: RecipeViewProps): JSX.Element {
  const [site, setSite] = useState(start);
  const [clash, setClash] = useState<{ recipe: Recipe; origin: string }>();
  const { run, status } = useAction('Not saved');
  const list = useId();
  function keep(kept: Recipe, origin: string): Promise<void> {
    setClash(undefined);
    return run(
      () => onSave(kept, origin),
      `${kept.id} is saved for that site, and is tried on its games that had no verdict.`,
    );
  }
  async function submit(given: Recipe): Promise<void> {
    let origin = '';
    await run(async () => {
      origin = originOf(site.trim());
    });
    const namesake = saved[origin]?.find(({ id }) => id === given.id);
    if (namesake && recipeText(namesake) !== recipeText(given)) setClash({ recipe: given, origin });
    else if (origin) await keep(given, origin);
  }
  return (
    <Form class="panel stack" onSubmit={() => recipe && submit(recipe)}>
      <h2 class="step">3. Keep it</h2>
      <TextField
        label="Site"
        placeholder="https://casino.example"
        list={list}
        help={
          !proven &&
          'It can be saved once it gives a known round, or three in four of a game’s: a wrong recipe would make honest games look mismatched.'
        }
        value={site}
        onValue={setSite}
      />
      <datalist id={list}>
        {sites.map((pattern) => (
          <option key={pattern} value={pattern.replace(/\/\*$/, '')} />
        ))}
      </datalist>
      <div class="row">
        <button type="submit" class="primary" disabled={!proven || site.trim() === ''}>
          Save for this site
        </button>
        <button type="button" disabled={!recipe} onClick={() => recipe && onShare(recipe)}>
          Share as a file
        </button>
      </div>
      {clash && clash.recipe === recipe && (
        <div class="notice stack tone-incomplete" role="alert">
          <p>
            {siteName(clash.origin)} has another recipe named {recipe.id}.
          </p>
          <div class="row">
            <button type="button" onClick={() => keep(withFreeName(recipe, saved[clash.origin] ?? []), clash.origin)}>
              Keep both
            </button>
            <button type="button" class="danger" onClick={() => keep(recipe, clash.origin)}>
              Replace it
            </button>
          </div>
        </div>
      )}
      {status}
    </Form>
  );
}

export function RecipeFrame(props: { result: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <ToolPage
      tool="check/recipe"
      about="For a site that Fair Witness lacks: describe how it turns seeds into a result. A recipe is data, never code."
      empty=""
      {...props}
    />
  );
}

export function RecipeView(props: RecipeViewProps): JSX.Element {
  const { recipe } = props.parsed;
  return (
    <RecipeFrame
      result={
        <>
          <section class="panel stack" aria-label="In words">
            <h2 class="step">In words</h2>
            {recipe ? <RuleSteps recipe={recipe} /> : <p class="muted">The steps appear once this is a recipe.</p>}
          </section>
          {props.children}
          <Keep {...props} />
        </>
      }
    >
      <Describe {...props} />
    </RecipeFrame>
  );
}
