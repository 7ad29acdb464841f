import * as z from 'zod/mini';
import { SiteKnowledge } from './evidence';
import { Settings } from './settings';
import { SiteState } from './site-state';
import { Count } from './values';

/** When a series was first stored, and last added to. */
export const Dates = z.object({ created: Count, updated: Count });
export type Dates = z.infer<typeof Dates>;

/** The settings that bear on verdicts. Service addresses need the browser's consent, so they are not among them. */
export const KeptSettings = z.pick(Settings, { recipes: true, timeStampRoots: true, profiles: true });
export type KeptSettings = z.infer<typeof KeptSettings>;

/** What was learned about a site, and how far its count of readings had come. */
export const SiteBackup = z.extend(
  z.omit(SiteKnowledge, { searches: true }),
  z.pick(SiteState, { seq: true, places: true, saltKey: true, habits: true, spendingBets: true }).shape,
);
export type SiteBackup = z.infer<typeof SiteBackup>;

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
  roots: number;
  sites: number;
  /** Recipes left out because the site already has a different one of that name. */
  recipesKept: string[];
  problems: BackupProblem[];
}
