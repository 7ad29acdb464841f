import type { Recipe } from '../../../core/model/recipe';
import type { StoredCheckpoint } from '../../../core/store/checkpoints';

/** What a worker needs from the extension's storage, which only the page can read. */
export interface Context {
  recipes: Recipe[];
  roots: string[];
  checkpoints: StoredCheckpoint[];
  /** False: no rule is searched for. */
  search?: boolean;
}
