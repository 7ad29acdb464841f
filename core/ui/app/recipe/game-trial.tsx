import type { JSX } from 'preact';
import type { Recipe } from '../../../model/recipe';
import { Disclosure } from '../../components/disclosure';
import { RoundView } from '../../components/round-view';
import { Working } from '../../components/working';
import { counted, number } from '../../sentences/words';
import { Notice } from '../parts/job-status';
import type { ShownRound } from '../series/source';

/** A game that the editor was opened from. */
export interface EditedGame {
  title: string;
  origin?: string;
  /** Its rule or the likeliest, where there is one. */
  recipe?: Recipe;
}

/** How a recipe does on all of a game's rounds. */
export interface Trial {
  rounds: number;
  held: number;
  /** The first round that does not hold, else the first. */
  example?: ShownRound & { place: number };
}

/** A few rounds may fail a right rule, since those are what it is there to catch. */
export const isProven = ({ rounds, held }: Trial): boolean => held > 0 && held >= 0.75 * rounds;

export function GameTrial({ trial }: { trial: Trial }): JSX.Element {
  const { rounds, held, example } = trial;
  if (!example)
    return <Notice tone="waiting" text="This game has no finished round with a revealed seed and a result." />;
  const { report, working, place } = example;
  const name = `round ${number(place + 1)}${report.nonce === undefined ? '' : ` (nonce ${report.nonce})`}`;
  const count = `${number(held)} of ${counted(rounds, 'round')} ${held === 1 ? 'holds' : 'hold'}.`;
  return (
    <>
      <p role="status" class={`notice tone-${held === rounds ? 'reproduced' : 'incomplete'}`}>
        <strong>{count}</strong> {held < rounds && `The first that does not is ${name}.`}
      </p>
      {held < rounds && <RoundView report={report} />}
      {held < rounds && report.expected === undefined && !report.deal && (
        <p class="muted small">The recipe gives no result for it: an input is missing, or the hash is used up.</p>
      )}
      {working.length > 0 && <Disclosure title={`Working for ${name}`}>{() => <Working steps={working} />}</Disclosure>}
    </>
  );
}
