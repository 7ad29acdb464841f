import { Recipe } from '../../../model/recipe';
import { showInvisible } from '../../sentences/invisible';

export const STARTING_RECIPE: Recipe = {
  id: 'own/my-dice',
  commitment: { hash: 'sha256', seed: 'text' },
  hash: 'sha256',
  key: '{server}',
  message: '{client}:{nonce}',
  draw: 'scale',
  arrangement: { kind: 'number', range: 10_000, decimals: 2 },
};

export const MAX_RECIPE_LENGTH = 100_000;

export type Json = Record<string, unknown>;

export interface ParsedRecipe {
  /** The text as JSON, which the fields edit even while it is no valid recipe. */
  json?: Json;
  recipe?: Recipe;
  problems: string[];
}

export const recipeText = (recipe: object): string => `${JSON.stringify(recipe, null, 2)}\n`;
export const isJson = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function valueAt(json: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (isJson(value) ? value[key] : undefined), json);
}

/** The settings without which the rest of their object means nothing. */
const LEADING = new Set(['first.hash', 'generator.name']);

/** A copy with one value set or left out. An object goes too, once nothing is left in it. */
export function withValue(json: Json, path: string, value: unknown): Json {
  const [key = '', ...rest] = path.split('.');
  const inner = json[key];
  let next = value;
  if (rest.length > 0 && !(value === undefined && LEADING.has(path))) {
    const changed = withValue(isJson(inner) ? inner : {}, rest.join('.'), value);
    next = Object.values(changed).some((each) => each !== undefined) ? changed : undefined;
  }
  return { ...json, [key]: next };
}

type Issue = NonNullable<ReturnType<typeof Recipe.safeParse>['error']>['issues'][number];

function causeOf(issue: Issue, kind: string): string {
  if (issue.message !== 'Invalid input') return issue.message;
  if (issue.code === 'unrecognized_keys') return `has no setting named ${issue.keys.join(', ')}`;
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code === 'too_big') return `is past its limit of ${issue.maximum}`;
  if (issue.code === 'too_small') return `is below its least of ${issue.minimum}`;
  return `is missing, or not in a form that a ${kind} allows`;
}

/** `kind`: what the text was meant to be. */
export const problemOf = (issue: Issue, kind: 'recipe' | 'profile'): string =>
  showInvisible(`${issue.path.join('.') || `The ${kind}`}: ${causeOf(issue, kind)}.`);

export function parseRecipe(text: string): ParsedRecipe {
  if (text.length > MAX_RECIPE_LENGTH) return { problems: ['This is far longer than any recipe.'] };
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return { problems: [`This is not valid JSON: ${(error as Error).message}`] };
  }
  const { data, error } = Recipe.safeParse(json);
  const problems = (error?.issues ?? []).map((issue) => problemOf(issue, 'recipe'));
  return { json: isJson(json) ? json : undefined, recipe: data, problems };
}
