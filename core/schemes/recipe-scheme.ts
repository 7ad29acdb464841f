import { uses } from '../model/mixing';
import type { Recipe } from '../model/recipe';
import { gameOf, usualView, variantsOf } from './arrangements';
import { isChain, ruleOf } from './commitments';
import { sameItem } from './parts/compare';
import { GameDealer } from './parts/dealer';
import { Draws } from './parts/draws';
import type { Game } from './parts/game';
import { wholeOf } from './parts/values';
import { finish } from './parts/walk';
import { paramsOf } from './recipe-params';
import type { Played, Scheme } from './scheme';

const built = new WeakMap<Recipe, Scheme>();

/** Whether the seed lies on the published chain, among the rounds from before its present rule. */
function isEarly({ published, commitment }: Recipe, serverSeed: string, { params }: Played): boolean {
  const { end, firstLink = 1 } = published ?? {};
  const rule = ruleOf(commitment);
  const start = rule.commit(serverSeed);
  if (firstLink === 1 || !start || !isChain(rule)) return false;
  if (params?.links === undefined) return finish(rule.walker.walk(start, firstLink - 2, end)).end === end;
  const links = wholeOf(params.links, 1, firstLink - 1);
  return links !== undefined && rule.commit(serverSeed, links) === end;
}

/** A difference contradicts nothing where the salt was our guess, or the round is from before the chain's rule. */
function onPublishedChain(game: Game, recipe: Recipe, serverSeed: string): Game {
  let last: Played = {};
  let differs = false;
  const early = new Map<unknown, boolean>();
  return {
    ...game,
    play(round, variant) {
      const result = game.play(round, variant);
      last = round;
      differs = !sameItem(result, round.outcome);
      return result;
    },
    settles(path) {
      const { salt, links } = last.params ?? {};
      if (salt === undefined) return false;
      // The walk can be two million hashes long, so it is made once, and only for a round that would accuse.
      if (differs && !early.has(links)) early.set(links, isEarly(recipe, serverSeed, last));
      return !(differs && early.get(links)) && (game.settles?.(path) ?? true);
    },
  };
}

function build(recipe: Recipe): Scheme {
  const { arrangement, published } = recipe;
  const commitment = ruleOf(recipe.commitment);
  const usesNonce = uses(recipe, 'nonce');
  return {
    id: recipe.id,
    view: recipe.view ?? usualView(arrangement),
    commitment,
    usesClientSeed: uses(recipe, 'client'),
    usesNonce,
    firstNonce: recipe.firstNonce,
    seedPerGame: !usesNonce || commitment.chained,
    biased: recipe.biased === true,
    mixing: recipe,
    searchBits: recipe.searchBits,
    params: paramsOf(recipe),
    variants: (round) => variantsOf(arrangement, round),
    dealer(serverSeed, mixing = recipe) {
      const draws = new Draws(mixing, serverSeed, published?.salt);
      const game = gameOf(arrangement, draws);
      return new GameDealer(
        serverSeed,
        commitment,
        draws,
        published ? onPublishedChain(game, recipe, serverSeed) : game,
      );
    },
  };
}

export function schemeOf(recipe: Recipe): Scheme {
  const scheme = built.get(recipe) ?? build(recipe);
  built.set(recipe, scheme);
  return scheme;
}
