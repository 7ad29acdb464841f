import type { Intent, Request, Statement } from '../../model/reading';
import type { Observation, Profile, ProfileReader } from '../profile';

export interface Claim {
  readonly operator?: string;
  readonly statements?: Statement[];
  /** Of the request, or of the one that this reply answers if the site was not recognised until now. */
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
        const wasRecognised = reader.recognised;
        const statements = reader.read(observation);
        // The reply by which a site is recognised also shows what its request was.
        const request = reader.recognised === wasRecognised ? undefined : observation.request;
        const sent: Observation = request
          ? { ...request, direction: 'sent', transport: observation.transport }
          : observation;
        const intent = sent.direction === 'sent' && !claim.intent ? reader.intent?.(sent) : undefined;
        if (intent) {
          const terms = intent === 'bet' ? reader.terms?.(sent) : undefined;
          claim = { ...claim, operator: profile.operator, intent, terms };
        }
        if (statements) return { ...claim, operator: profile.operator, statements };
      } catch (error) {
        console.error(error);
        claim = { ...claim, failed: true };
      }
    }
    return claim;
  }
}
