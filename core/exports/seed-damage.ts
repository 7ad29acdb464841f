import { seriesOf } from '../assemble/files/series-of';
import { audit } from '../examine';
import type { RoundEvent } from '../model/events';
import { InputError } from '../model/input-problem';
import type { StatedRound, Statement } from '../model/reading';
import type { Recipe } from '../model/recipe';
import { looksLikeSpreadsheetNumber } from '../read/files/row-fields';

/** What to say of a seed that looks as if it was damaged when the file was saved. It may still be the real seed. */
function damageTo(field: string, value: string | undefined): InputError | undefined {
  if (value === undefined) return undefined;
  if (looksLikeSpreadsheetNumber(value)) return new InputError('seed-is-number', { field, value });
  return value.includes('\uFFFD') ? new InputError('seed-not-utf8', { field, value }) : undefined;
}

/** Gives a check that blames the file, and not the site, for a round that fails under such a seed. */
export function damagedSeedCheck(recipes: readonly Recipe[]): (statement: Statement, operator?: string) => void {
  let last: { serverSeed?: string; clientSeed?: string; damage?: InputError } = {};

  function check(statement: Statement, clientSeed: string | undefined, operator?: string, round?: StatedRound): void {
    const { serverSeed } = statement;
    if (serverSeed !== last.serverSeed || clientSeed !== last.clientSeed) {
      last = {
        serverSeed,
        clientSeed,
        damage: damageTo('serverSeed', serverSeed) ?? damageTo('clientSeed', clientSeed),
      };
    }
    if (!last.damage) return;
    const events: RoundEvent[] = round ? [{ kind: 'round', seq: 0, time: 0, began: 0, ...round }] : [];
    const { verdict, rounds } = audit(seriesOf({ ...statement, clientSeed, operator }, events, recipes));
    if (verdict === 'mismatch' || (rounds.unchecked > 0 && verdict !== 'waiting')) throw last.damage;
  }

  return (statement, operator) => {
    const { rounds = [], clientSeed } = statement;
    if (rounds.length === 0) check(statement, clientSeed, operator);
    for (const round of rounds) check(statement, round.clientSeed ?? clientSeed, operator, round);
  };
}
