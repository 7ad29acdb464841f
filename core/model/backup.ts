/** Why a backup, or one series in it, could not be restored. */
export interface BackupProblem {
  code: 'not-a-backup' | 'newer-version' | 'line-unreadable' | 'line-too-long' | 'series-broken' | 'cut-short';
  line?: number;
  /** The site or id of the series that was left out. */
  series?: string;
}

/** What a restore did, in series. */
export interface RestoreResult {
  added: number;
  merged: number;
  unchanged: number;
  recipes: number;
  /** Recipes left out because the site already has a different one of that name. */
  recipesKept: string[];
  problems: BackupProblem[];
}
