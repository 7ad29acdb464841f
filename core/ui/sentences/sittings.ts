import { VERDICTS } from '../../model/verdict';
import type { Sitting } from '../sittings';
import { verdictName } from './verdicts';
import { capitalise, counted, number } from './words';

/** "Dice, 312 bets". */
export function sittingTitle({ game, bets }: Sitting): string {
  return game ? `${capitalise(game)}, ${counted(bets, 'bet')}` : `A sitting of ${counted(bets, 'bet')}`;
}

/** "1 Mismatch, 2 Incomplete, 309 Verified; 1 alert". */
export function sittingCounts({ counts, alerts }: Sitting): string {
  const present = VERDICTS.filter((verdict) => counts[verdict] > 0);
  const verdicts = present.map((verdict) => `${number(counts[verdict])} ${verdictName(verdict)}`).join(', ');
  return alerts > 0 ? `${verdicts}; ${counted(alerts, 'alert')}` : verdicts;
}
