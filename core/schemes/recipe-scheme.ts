import type { Recipe } from '../model/recipe';
import { gameOf, usualView, variantsOf } from './arrangements';
import { ruleOf } from './commitments';
import { GameDealer } from './parts/dealer';
import { mentions } from './parts/digests';
import { Draws } from './parts/draws';
import type { Game } from './parts/game';
import { wholeOf } from './parts/values';
import { paramsOf } from './recipe-params';
import type { Played, Scheme } from './scheme';

const built = new WeakMap<Recipe, Scheme>();

/** A difference contradicts nothing where the salt was our guess, or the round is from before the chain's rule. */
function onPublishedChain(game: Game, recipe: Recipe, serverSeed: string): Game {
  const { end, firstLink = 1 } = recipe.published ?? {};
  let last: Played = {};
  return {
    ...game,
    play(round, variant) {
      last = round;
      return game.play(round, variant);
    },
    settles(path) {
      const links = wholeOf(last.params?.links, 1, firstLink - 1);
      const early = links !== undefined && ruleOf(recipe.commitment).commit(serverSeed, links) === end;
      return last.params?.salt !== undefined && !early && (game.settles?.(path) ?? true);
    },
  };
}

function build(recipe: Recipe): Scheme {
  const { arrangement, published } = recipe;
  const commitment = ruleOf(recipe.commitment);
  const usesNonce = mentions(recipe, '{nonce}');
  return {
    id: recipe.id,
    view: recipe.view ?? usualView(arrangement),
    commitment,
    usesClientSeed: mentions(recipe, '{client}'),
    usesNonce,
    firstNonce: recipe.firstNonce,
    seedPerGame: !usesNonce || commitment.chained,
    biased: recipe.biased === true,
    mixing: recipe,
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
