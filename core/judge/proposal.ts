import type { Group } from '../assemble/groups';
import { type Declared, type Grade, seedsInForce } from '../assemble/links';
import type { SeriesRecord } from '../assemble/record';
import type { RoundEvent } from '../model/events';
import type { Hint } from '../model/findings';
import type { Known, Layout, Rule } from '../model/knowledge';
import { Dealers } from '../schemes/dealers';
import type { Comparison, Scheme } from '../schemes/scheme';
import type { Followed } from './card-table';
import { followDeal } from './follow-deal';

/** How one group of rounds is to be recomputed, and how well that is established. */
export interface Method {
  declared?: Declared;
  scheme?: Scheme;
  variant?: string;
  layout?: Layout;
  /** By round, the same way of dealing at a table of another size. */
  resized?: Map<number, Layout>;
  /** A table of another size gives every card too. */
  hasRivalTable?: boolean;
  /** The other rules that still fit. A round accuses only if it contradicts these too. */
  rivals: Rule[];
  /** The way in which the rule draws again, after a number that is too high, has been seen to hold. */
  redraws?: boolean;
  /** The rule gives too many rounds for chance, but fails too many to be settled. */
  isPartlyRight?: boolean;
  /** Its lists are a little longer or shorter than its game's, so a rule that gives them does not pass them. */
  hasOddLength?: boolean;
  /** The rounds follow another rule than the one that is settled for their game. */
  departs?: boolean;
  /** The site picked it from several after the bet, so it passes no round. */
  isChosen?: boolean;
  /** The grade of the scheme, and of what it leaves unpublished. */
  grade: Grade;
  detail: Grade;
  /** The site's entry that it rests on, or that a like game has and this one might share. */
  known?: Known;
  /** The rounds follow this other version of the scheme. */
  otherVersion?: string;
  /** Slips that would explain its failing rounds. `slipped`: one of them explains all of it. */
  hints?: Hint[];
  slipped?: boolean;
}

/** What `learn` proposes for a series: a seed, a method for each group, and each round's inputs. The judge recomputes. */
export class Proposal {
  readonly methods = new Map<Group, Method>();
  readonly dealers: Dealers;
  readonly clientSeeds: (string | undefined)[];
  /** For each round, its nonce or -1. */
  readonly nonces: Float64Array;
  /** The nonce that the series starts from, and its grade. */
  firstNonce: number | undefined;
  firstNonceGrade: Grade = 'before';
  /** How much of the rounds' agreement the search for their nonces may have found by chance. */
  searchBits = 0;
  /** What this series adds to, or takes from, the site's knowledge. */
  readonly learned: Known[] = [];
  seedHints?: Hint[];

  constructor(
    readonly record: SeriesRecord,
    readonly seed: string | undefined,
  ) {
    this.dealers = new Dealers(seed ?? '', record.series.recipes);
    this.clientSeeds = seedsInForce(record);
    this.nonces = new Float64Array(record.rounds.length).fill(-1);
  }

  round(index: number): RoundEvent {
    return this.record.rounds[index] as RoundEvent;
  }

  nonce(index: number): number {
    return this.nonces[index] as number;
  }

  /** The method for the round's outcome, or else for its cards. */
  method(index: number): Method | undefined {
    const group = this.record.groupOf[index] ?? this.record.dealGroupOf.get(index);
    return group && this.methods.get(group);
  }

  /** Whether there is anything to recompute the round with, and to compare it to. */
  isCheckable(index: number): boolean {
    const { scheme, layout } = this.method(index) ?? {};
    if (!scheme || (!layout && this.round(index).outcome === undefined)) return false;
    return this.clientSeeds[index] !== undefined || !scheme.usesClientSeed;
  }

  compare(index: number, nonce = this.nonce(index), telling = this.round(index)): Comparison | undefined {
    const { scheme, variant, layout } = this.method(index) ?? {};
    return scheme && !layout
      ? this.dealers.of(scheme).compare(this.clientSeeds[index] ?? '', Math.max(0, nonce), telling, variant)
      : undefined;
  }

  /** The round's cards, held to the deck of that nonce. `rival`: another shuffle than the method's. */
  follow(index: number, nonce = this.nonce(index), rival?: Rule): (Followed & { deck: string[] }) | undefined {
    const [deal, group, clientSeed] = [
      this.record.deals.get(index),
      this.record.dealGroupOf.get(index),
      this.clientSeeds[index],
    ];
    const { scheme, variant, resized, layout: usual } = (group && this.methods.get(group)) ?? {};
    const layout = resized?.get(index) ?? usual;
    if (!deal || !scheme || !layout || clientSeed === undefined || (nonce < 0 && scheme.usesNonce)) return undefined;
    const deck = this.dealers.deck(
      rival ?? { scheme: scheme.id, variant },
      layout.deck,
      clientSeed,
      Math.max(0, nonce),
      this.round(index).params,
    );
    return deck && { ...followDeal(deal, deck, layout), deck };
  }

  holds(index: number, nonce: number, telling = this.round(index)): boolean {
    const { scheme, variant, layout } = this.method(index) ?? {};
    if (layout) return this.follow(index, nonce)?.fits === true;
    return (
      scheme !== undefined && this.dealers.of(scheme).holds(this.clientSeeds[index] ?? '', nonce, telling, variant)
    );
  }

  /** How unlikely the round's agreement on that nonce is by chance. */
  bits(index: number, nonce = this.nonce(index)): number {
    return (this.method(index)?.layout ? this.follow(index, nonce) : this.compare(index, nonce))?.bits ?? 0;
  }
}
