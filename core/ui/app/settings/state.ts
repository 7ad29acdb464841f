import type { Places } from '../../../model/reading';
import type { Recipe } from '../../../model/recipe';
import type { Fit } from '../../../model/series';
import type { Settings } from '../../../model/settings';

export type Service = 'timeStampUrl' | 'rpcUrl';

export interface SettingsProps {
  state: {
    settings: Settings;
    /** The enabled sites' patterns. */
    enabled: readonly string[];
    lessons: readonly { origin: string; fits: readonly Fit[]; places: Places }[];
    roots: readonly { pem: string; names: string[] | undefined }[];
  };
  actions: {
    disable(pattern: string): Promise<unknown>;
    forget(origin: string, fit?: Pick<Fit, 'topic' | 'subject'>): Promise<unknown>;
    change(change: (settings: Settings) => Settings): Promise<unknown>;
    shareRecipe(recipe: Recipe): void;
    addRoot(pem: string): Promise<unknown>;
    turnOn(service: Service, url: string): Promise<unknown>;
    turnOff(service: Service): Promise<unknown>;
  };
}
