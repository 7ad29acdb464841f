import type { Rule } from '../model/knowledge';
import type { Recipe } from '../model/recipe';
import type { Outcome, Params } from '../model/values';
import { CANDIDATE_DECKS } from './decks';
import { findScheme } from './registry';
import type { Dealer, Played, Scheme } from './scheme';

const MOST_DECKS = 2000;
/** More cards than any round takes from an endless shoe. */
const ENDLESS_CARDS = 104;

/** The schemes as one server seed keys them, each keyed once. */
export class Dealers {
  private readonly dealers = new Map<Scheme, Dealer>();
  private decks?: Map<string, string[] | undefined>;

  constructor(
    private readonly serverSeed: string,
    private readonly recipes: readonly Recipe[] = [],
  ) {}

  find(id: string): Scheme | undefined {
    return findScheme(id, this.recipes);
  }

  of(scheme: Scheme): Dealer {
    const dealer = this.dealers.get(scheme) ?? scheme.dealer(this.serverSeed);
    this.dealers.set(scheme, dealer);
    return dealer;
  }

  /** The shuffled cards. `name` is the unshuffled deck, for a scheme that has none of its own. */
  deck(
    { scheme: id, variant }: Rule,
    name: string | undefined,
    clientSeed: string,
    nonce: number,
    given?: Params,
  ): string[] | undefined {
    const key = `${id} ${variant} ${name} ${given?.nonce ?? nonce} ${given?.salt} ${clientSeed}`;
    if (!this.decks || this.decks.size > MOST_DECKS) this.decks = new Map();
    if (this.decks.has(key)) return this.decks.get(key);
    const scheme = this.find(id);
    const params: Params = given?.nonce === undefined ? {} : { nonce: given.nonce };
    if (given?.salt !== undefined) params.salt = given.salt;
    if (name !== undefined && Object.hasOwn(CANDIDATE_DECKS, name)) params.deck = [...(CANDIDATE_DECKS[name] ?? [])];
    const dealFor = (round: Played): Outcome | undefined =>
      scheme && this.of(scheme).deal(clientSeed, nonce, round, variant ?? scheme.variants(round)[0]);
    const { arrangement } = this.recipes.find((recipe) => recipe.id === id) ?? {};
    const isEndless = arrangement?.kind === 'list' && arrangement.count === 'endless';
    let dealt = isEndless ? undefined : dealFor({ params });
    // Such a rule deals as many cards as a round shows, unless its digests run out.
    for (let count = ENDLESS_CARDS; isEndless && !dealt && count > 0; count--)
      dealt = dealFor({ params, outcome: new Array<string>(count).fill('') });
    return this.decks.set(key, Array.isArray(dealt) ? dealt.map(String) : undefined).get(key);
  }
}
