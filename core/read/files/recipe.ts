import { InputError } from '../../model/input-problem';
import { Recipe } from '../../model/recipe';

export function isRecipe(value: Record<string, unknown>): boolean {
  return typeof value.id === 'string' && (value.id.startsWith('own/') || 'message' in value);
}

export function readRecipe(value: unknown): Recipe {
  const { data, error } = Recipe.safeParse(value);
  if (!data) throw new InputError('recipe-invalid', { field: error?.issues[0]?.path.join('.') });
  return data;
}
