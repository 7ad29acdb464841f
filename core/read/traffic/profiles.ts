import type { Intent, Request, Statement } from '../../model/reading';
import type { Observation, Profile, ProfileReader } from '../profile';

export interface Claim {
  readonly operator?: string;
  readonly statements?: Statement[];
  readonly intent?: Intent;
  readonly terms?: Request['terms'];
  /** A profile threw, so what the message said may be lost. */
  readonly failed?: boolean;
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
    let claim: Claim = {};
    for (const profile of interested) {
      const reader = this.readers.get(profile) ?? profile.open(this.pageUrl);
      this.readers.set(profile, reader);
      try {
        const statements = reader.read(observation);
        const intent = observation.direction === 'sent' && !claim.intent ? reader.intent?.(observation) : undefined;
        if (intent)
          claim = {
            ...claim,
            operator: profile.operator,
            intent,
            terms: intent === 'bet' ? reader.terms?.(observation) : undefined,
          };
        if (statements) return { ...claim, operator: profile.operator, statements };
      } catch (error) {
        console.error(error);
        claim = { ...claim, failed: true };
      }
    }
    return claim;
  }
}
