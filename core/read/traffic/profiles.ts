import type { Intent, Statement } from '../../model/reading';
import type { Observation, Profile, ProfileReader } from '../profile';

export interface Claim {
  readonly operator?: string;
  readonly statements?: Statement[];
  readonly intent?: Intent | 'none';
}

/** The site profiles, as one document uses them. */
export class Profiles {
  private readonly readers = new Map<Profile, ProfileReader>();

  constructor(
    private readonly profiles: readonly Profile[],
    private readonly pageUrl: string,
  ) {}

  /** Those that want this message. `earlier` wanted the request that it answers. */
  interestedIn(url: string, text: string, earlier: readonly Profile[] = []): Profile[] {
    return this.profiles.filter(
      (profile) => earlier.includes(profile) || profile.filter.test(url) || profile.filter.test(text),
    );
  }

  /** The first answer that any of them gives. */
  read(interested: readonly Profile[], observation: Observation): Claim {
    let intent: Claim['intent'];
    for (const profile of interested) {
      const reader = this.readers.get(profile) ?? profile.open(this.pageUrl);
      this.readers.set(profile, reader);
      try {
        const statements = reader.read(observation);
        if (observation.direction === 'sent') intent ??= reader.intent?.(observation);
        if (statements) return { operator: profile.operator, statements, intent };
      } catch {
        // The site's shape has changed, and the general reader may still understand it.
      }
    }
    return { intent };
  }
}
