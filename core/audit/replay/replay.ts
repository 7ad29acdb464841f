import type { Series } from '../../model/series';
import { gatherFacts } from '../facts';
import { Lessons } from '../fits';
import { openCommitment } from '../opening';
import { chooseWays } from './choose-ways';
import { judgeHands } from './judge-hands';
import { judgeRounds } from './judge-rounds';
import { numberRounds } from './number-rounds';
import { Table } from './table';

/** Does all the arithmetic of a series. The checks then say what it means. */
export function replay(series: Series, reach = Number.POSITIVE_INFINITY): Table {
  const facts = gatherFacts(series);
  const lessons = new Lessons(series.known ?? []);
  const table = new Table(facts, openCommitment(facts, lessons), lessons, reach);
  chooseWays(table);
  numberRounds(table);
  if (table.opening.reveal) {
    judgeRounds(table);
    judgeHands(table);
  }
  return table;
}
