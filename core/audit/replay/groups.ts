import type { RoundEvent } from '../../model/events';
import type { Dealer, Scheme } from '../../schemes/scheme';
import type { Declared } from '../declared';
import type { Facts } from '../facts';
import type { Standing } from '../fits';

/** A scheme, keyed and with its unpublished details filled in. */
export interface Way {
  scheme: Scheme;
  dealer: Dealer;
  variant?: string;
}

/** Rounds of one kind, which are judged under one scheme. */
export interface Group {
  first: RoundEvent;
  indices: number[];
  /** Names this kind of game among a site's pins. */
  subject: string;
  declared?: Declared;
  way?: Way;
  standing?: Standing;
  /** The unpublished detail was pinned before this series. */
  variantPinned?: boolean;
  /** Details that were found by trying, to be learned if every round holds. */
  tried: { topic: 'scheme' | 'variant'; subject: string; choice: string }[];
}

const sizeOf = ({ outcome }: RoundEvent): number =>
  Array.isArray(outcome) ? outcome.length : outcome === undefined ? -2 : -1;

function isSameKind(a: RoundEvent, b: RoundEvent): boolean {
  return (
    a.scheme === b.scheme &&
    sizeOf(a) === sizeOf(b) &&
    a.partial === b.partial &&
    a.doubt === b.doubt &&
    a.params?.outcomes === b.params?.outcomes &&
    (a.params?.deck === undefined) === (b.params?.deck === undefined)
  );
}

export function subjectOf({ series }: Facts, round: RoundEvent): string {
  const size = sizeOf(round) < 0 ? round.params?.outcomes : sizeOf(round);
  return [series.game, round.scheme, size].filter((part) => part !== undefined).join(' ');
}

/** The groups, and each round's group. */
export function groupRounds(facts: Facts): { groups: Group[]; groupOf: Group[] } {
  const byKind = new Map<string, Group>();
  let group: Group | undefined;
  const groupOf = facts.rounds.map((round, index): Group => {
    if (!group || !isSameKind(group.first, round)) {
      const { scheme, partial, doubt, params } = round;
      const kind = [scheme, sizeOf(round), partial, doubt, params?.outcomes, params?.deck === undefined].join();
      group = byKind.get(kind) ?? { first: round, indices: [], subject: subjectOf(facts, round), tried: [] };
      byKind.set(kind, group);
    }
    group.indices.push(index);
    return group;
  });
  return { groups: [...byKind.values()], groupOf };
}
