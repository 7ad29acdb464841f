import type { Known } from '../../../model/knowledge';
import type { Places } from '../../../model/reading';
import type { Recipe } from '../../../model/recipe';
import type { Settings } from '../../../model/settings';
import type { SharedProfile } from '../../../model/site-profile';

export type Service = 'timeStampUrl' | 'rpcUrl';

export interface Lesson {
  origin: string;
  known: readonly Known[];
  places: Places;
}

export interface SettingsProps {
  state: {
    settings: Settings;
    /** The enabled sites' patterns. */
    enabled: readonly string[];
    lessons: readonly Lesson[];
    roots: readonly { pem: string; names: string[] | undefined }[];
  };
  actions: {
    disable(pattern: string): Promise<unknown>;
    /** Without a key, all that was learned about the site. */
    forget(origin: string, key?: string): Promise<unknown>;
    change(change: (settings: Settings) => Settings): Promise<unknown>;
    exportProfile(lesson: Lesson): void;
    importProfile(site: string, profile: SharedProfile): Promise<unknown>;
    removeProfile(origin: string): Promise<unknown>;
    shareRecipe(recipe: Recipe): void;
    addRoot(pem: string): Promise<unknown>;
    turnOn(service: Service, url: string): Promise<unknown>;
    turnOff(service: Service): Promise<unknown>;
  };
}
