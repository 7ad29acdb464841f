import type { FieldValue, Pointer } from '../model/pointing';
import type { StatedRound, Statement } from '../model/reading';
import type { Recipe } from '../model/recipe';
import type { Series } from '../model/series';
import { toDraw } from '../read/general/scalars';
import { agreement } from './agreement';

// A capped copy of the result equals it until the cap is passed. Until then, the seeds cannot say which of the two is the copy.

/** Notes on a message's rounds what the twins of a pointed result gave, where that is something else. */
export function withTwins(
  statements: Statement[],
  fields: readonly FieldValue[],
  { twins = [] }: Pointer,
): Statement[] {
  const held = statements.find(({ foreign, recap, rounds }) => !foreign && !recap && rounds);
  function noted(round: StatedRound, at: number, all: readonly StatedRound[]): StatedRound {
    const differing = twins.flatMap((twin) => {
      const values = fields.filter(({ where }) => where === twin);
      const draw = values.length === all.length ? toDraw(values[at]?.value) : undefined;
      return draw === undefined || Number(draw) === Number(round.outcome) ? [] : [[twin, draw] as const];
    });
    return differing.length > 0 && round.outcome !== undefined
      ? { ...round, twins: Object.fromEntries(differing) }
      : round;
  }
  const rounds = held?.rounds?.map(noted);
  if (!rounds?.some((round) => round.twins)) return statements;
  return statements.map((each) => (each === held ? { ...each, rounds } : each));
}

function toldBy(twin: string, all: readonly Series[]): Series[] {
  return all.map((series) => ({
    ...series,
    events: series.events.map((event) =>
      event.kind === 'round' ? { ...event, outcome: event.twins?.[twin] ?? event.outcome } : event,
    ),
  }));
}

/** The pointer without the twins that the seeds have since shown to be copies, and naming one that they prefer. */
export function weighTwins(pointer: Pointer, series: readonly Series[], recipes: readonly Recipe[]): Pointer {
  const { held } = agreement(series, recipes);
  const leads = (pointer.twins ?? []).map((twin) => ({
    twin,
    lead: agreement(toldBy(twin, series), recipes).held - held,
  }));
  return {
    ...pointer,
    twins: leads.filter(({ lead }) => lead >= 0).map(({ twin }) => twin),
    better: leads.find(({ lead }) => lead > 0)?.twin,
    parted: leads.every(({ lead }) => lead === 0) ? pointer.parted : undefined,
  };
}
