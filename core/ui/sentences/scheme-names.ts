import { IMPORTED, isConfirmed, isFound, isImported } from '../../model/recipe';
import { capitalise, quote } from './words';

const ANY_SITE = 'Any site';

const SITES: ReadonlyMap<string, string> = new Map([
  ['bcgame', 'BC.Game'],
  ['bitsler', 'Bitsler'],
  ['bustabit', 'bustabit'],
  ['cardentropy', 'CardEntropy'],
  ['cryptogames', 'Crypto.Games'],
  ['duckdice', 'DuckDice and WinDice'],
  ['duel', 'Duel'],
  ['fortunejack', 'FortuneJack'],
  ['generic', ANY_SITE],
  ['housebets', 'HouseBets'],
  ['just-dice', 'Just-Dice'],
  ['liqd', 'LIQD'],
  ['primedice', 'Primedice'],
  ['pyth', 'Pyth Entropy'],
  ['skinclub', 'Skin.Club'],
  ['stake', 'Stake'],
  ['suited', 'SuitedGames'],
  ['wolfbet', 'Wolf.bet'],
]);

/** The games whose id is not their name, by the whole id or by its second part. */
const GAMES: ReadonlyMap<string, string> = new Map([
  ['bustabit/crash', 'crash from game 12,279,451'],
  ['bustabit/crash-v2', 'crash up to game 10,000,000'],
  ['coinflip', 'coin flip'],
  ['deck', 'a deck'],
  ['dragontower', 'Dragon Tower'],
  ['draw', 'one draw by scaling'],
  ['draw-mod', 'one draw by remainder'],
  ['duckdice/dice', 'dice from 0.00 to 99.99'],
  ['duckdice/dice-whole', 'dice from 0 to 9,999'],
  ['entropy', 'a random value'],
  ['limbo-2020', 'limbo as in 2020'],
  ['rockpaperscissors', 'rock paper scissors'],
  ['roll', 'a case’s roll'],
  ['shuffle-v1', 'card games with shuffle v1'],
  ['shuffle-v2', 'card games with shuffle v2'],
  ['videopoker', 'video poker'],
]);

export interface SiteAndGame {
  site: string;
  game: string;
}

function builtIn(id: string): SiteAndGame | undefined {
  const [, operator = '', game = ''] = /^([\w-]+)\/([\w-]+)$/.exec(id) ?? [];
  const site = SITES.get(operator);
  return site === undefined ? undefined : { site, game: GAMES.get(id) ?? GAMES.get(game) ?? game };
}

const ownName = (id: string): string => id.slice((isImported({ id }) ? IMPORTED : 'own/').length);

/** Whether the id is a name, and not a digest. */
export const hasOwnName = (id = ''): boolean => !isFound({ id }) && !isConfirmed({ id });

/** A scheme for a sentence: "Primedice’s rule for dice". Other sites use such a rule too, so it never names the site. */
export function schemeName(id: string): string {
  if (isFound({ id })) return 'a rule that was found by search';
  if (isConfirmed({ id })) return 'a rule that the user confirmed';
  if (id.startsWith('own/')) return `the recipe ${quote(ownName(id))}`;
  const named = builtIn(id);
  if (!named) return `the rule ${quote(id)}`;
  const { site, game } = named;
  return site === ANY_SITE
    ? `the common rule for ${game}`
    : `${site}’${site.endsWith('s') ? '' : 's'} rule for ${game}`;
}

/** A scheme as people choose it. */
export function siteAndGame(id: string): SiteAndGame {
  const named = builtIn(id);
  if (named) return { site: named.site, game: capitalise(named.game) };
  if (isFound({ id })) return { site: 'Found by search', game: 'The rule of these rounds' };
  if (isConfirmed({ id })) return { site: 'Your own word', game: 'The rule that you confirmed' };
  return id.startsWith('own/') ? { site: 'Your recipes', game: ownName(id) } : { site: 'Not known', game: id };
}
