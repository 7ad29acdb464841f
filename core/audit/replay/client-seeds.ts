import type { RoundEvent } from '../../model/events';
import { dailySeeds, parseDaily } from '../../schemes/daily';
import type { Facts } from '../facts';

const MAX_ALTERNATIVES = 12;

/** For each round, the client seed that the record says was in force; undefined where none was ever seen. */
export function seedsInForce({ rounds, clientSeeds }: Facts, serverSeed: string | undefined): (string | undefined)[] {
  const daily = serverSeed === undefined ? undefined : parseDaily(serverSeed);
  if (daily) return new Array(rounds.length).fill(dailySeeds(daily.date, daily.game).clientSeed);

  const events = clientSeeds.filter((event) => event.by !== 'extension');
  let current = events[0]?.seed;
  let next = 0;
  return rounds.map((round: RoundEvent): string | undefined => {
    for (let event = events[next]; event; event = events[++next]) {
      // What the player sent while a round was in flight cannot have gone into it.
      if (event.seq > (event.by === 'player' ? round.began : round.seq)) break;
      current = event.seed;
    }
    return round.clientSeed ?? current;
  });
}

/** The other seeds that a round might have been dealt with, latest first. */
export function otherSeeds({ clientSeeds }: Facts, inForce: string | undefined): string[] {
  const seeds = new Set(clientSeeds.slice(-MAX_ALTERNATIVES).map((event) => event.seed));
  return [...seeds].filter((seed) => seed !== inForce).reverse();
}
