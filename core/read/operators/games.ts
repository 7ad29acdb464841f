import type { Request, StatedRound } from '../../model/reading';
import type { Game, Traffic } from '../../model/traffic-rules';
import type { Params } from '../../model/values';
import { OUTCOMES, type Play } from './outcomes';
import { type Context, find } from './paths';
import { count, text } from './wire';

/** `videoPoker`, `video-poker` and `Video Poker` are one game. */
export const gameName = (name: unknown): string => (text(name) ?? '').toLowerCase().replace(/[^a-z\d]/g, '');

export const gameOf = ({ games }: Traffic, name: unknown): Game | undefined =>
  Object.hasOwn(games, gameName(name)) ? games[gameName(name)] : undefined;

/** What a bet asks for. Its request names the settings as its result does. */
export function termsOf(game: Game, request: unknown): Request['terms'] {
  const params: Params = {};
  for (const [name, path] of Object.entries(game.params ?? {})) {
    const setting = count(find(path, request));
    if (setting !== undefined) params[name] = setting;
  }
  return { scheme: game.scheme, params };
}

export function readResult(game: Game, result: unknown, context: Context, play: Play): StatedRound {
  const { scheme } = game;
  const params: Params = {};
  for (const [name, path] of Object.entries(game.params ?? {})) {
    const value = find(path, result);
    const setting = count(value) ?? text(value);
    // A result means nothing without its setting.
    if (setting === undefined) return { scheme };
    params[name] = setting;
  }
  const values = game.from.map((path) => find(path, result, context));
  const doubt = find(game.sureIf, result) === undefined ? game.doubt : undefined;
  return { scheme, params: game.params && params, doubt, ...OUTCOMES[game.as](values, play) };
}
