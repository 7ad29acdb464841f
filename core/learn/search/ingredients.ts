import type { Sample } from '../../model/evidence';
import type { Ingredients, Rated } from './sources';

const isHex = (text: string): boolean => /^(?:0x)?(?:[0-9a-f]{2})+$/i.test(text);
const MOST_NAMES = 3;

/** `said`: what the site calls the game. `usual`: what such a game is usually called, likeliest first. */
function namesOf(said: readonly (string | undefined)[], usual: readonly string[]): Rated<string> {
  const rarities = new Map<string, number>();
  const add = (name: string, rarity: number): unknown => rarities.has(name) || rarities.set(name, rarity);
  const words = said.flatMap((text) => text?.match(/[a-z][\w-]{2,23}/gi) ?? []).slice(0, MOST_NAMES);
  const names = [
    ...words.map((word) => [word, 2] as const),
    ...usual.map((name, at) => [name, at === 0 ? 3 : 4] as const),
  ];
  for (const [name, rarity] of names) add(name, rarity);
  for (const [name, rarity] of names) {
    add(name.toLowerCase(), rarity + 1);
    add(name.toUpperCase(), rarity + 2);
    add(name.charAt(0).toUpperCase() + name.slice(1), rarity + 3);
  }
  return [...rarities];
}

/** A client seed that the rounds have is always hashed: a rule that ignores it is not one that we would pass. */
export function ingredientsOf(
  samples: readonly Sample[],
  said: readonly string[],
  { usualNames, isLong }: { usualNames: readonly string[]; isLong: boolean },
): Ingredients {
  const hasClient = samples.some(({ clientSeed }) => clientSeed !== '');
  const hasSalt = samples.every(({ params }) => typeof params?.salt === 'string');
  const others = samples.map(({ clientSeed, params }) => (hasClient ? clientSeed : String(params?.salt)));
  const pairs = new Set(samples.map(({ serverSeed }, index) => `${serverSeed} ${others[index]}`));
  const rounds = new Set(
    samples.map(
      ({ serverSeed, nonces, params }, index) => `${serverSeed} ${others[index]} ${params?.nonce ?? nonces[0]}`,
    ),
  );
  const { game, label } = samples[0]?.subject ?? {};
  return {
    client: hasClient ? 'client' : hasSalt ? 'salt' : undefined,
    nonce: pairs.size < rounds.size ? 'needed' : 'possible',
    serverIsHex: samples.every(({ serverSeed }) => isHex(serverSeed)),
    clientIsHex: others.every(isHex),
    clientIsNumber: hasClient && others.every((seed) => /^\d{1,15}$/.test(seed)),
    names: namesOf([game, label, ...said], usualNames),
    isLong,
  };
}
