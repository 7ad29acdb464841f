import type { WorkingStep } from '../../model/audit';
import type { Outcome } from '../../model/values';
import { showInvisible } from '../sentences/invisible';
import { describeOutcome } from '../sentences/outcomes';
import { counted } from '../sentences/words';
import { describeStep } from '../sentences/working';
import { columns } from './terminal';

const CARDS_IN_A_ROW = 13;

function outcomeLines(outcome: Outcome): string[] {
  if (!Array.isArray(outcome) || outcome.length <= CARDS_IN_A_ROW || outcome.some(Array.isArray)) {
    return [describeOutcome(outcome, Number.POSITIVE_INFINITY)];
  }
  const rows = Array.from({ length: Math.ceil(outcome.length / CARDS_IN_A_ROW) }, (_, row) =>
    outcome.slice(row * CARDS_IN_A_ROW, (row + 1) * CARDS_IN_A_ROW),
  );
  return rows.map((row) => row.map((item) => describeOutcome(item).padStart(3)).join(' '));
}

export function describeDeal(nonce: number | undefined, outcome: Outcome, working: readonly WorkingStep[]): string {
  const isLong = outcomeLines(outcome).length > 1;
  const steps = working.filter(({ step }) => step !== 'result' || !isLong);
  const lines = [
    ...columns(steps.map((step) => [describeStep(step), showInvisible(step.value)])),
    ...(isLong || steps.length === 0 ? outcomeLines(outcome) : []),
  ];
  const title = nonce === undefined ? 'Result' : `Nonce ${nonce}`;
  return lines.length === 1 ? `${title}: ${lines[0]}\n` : `${title}:\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

export function describeSeeds(facts: Readonly<Record<string, string | undefined>>): string {
  const rows = Object.entries(facts).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, showInvisible(value)]],
  );
  return `${columns(rows).join('\n')}\n\n`;
}

const PUBLISHED_PARTS: ReadonlyMap<string, string> = new Map([
  ['suited/shuffle-v1', 'Only the last eight cards follow a published rule.'],
]);

export function describeGuess(scheme: string, variant: string): string {
  const sure = PUBLISHED_PARTS.get(scheme) ?? '';
  return `A part of ${scheme} is not published, so this deal uses the likeliest candidate (${showInvisible(variant)}). ${sure}`.trim();
}

export interface SchemeLine {
  id: string;
  site: string;
  game: string;
  view: string;
  commitment: string;
  params: string[];
}

export function describeSchemes(schemes: readonly SchemeLine[]): string {
  const rows = schemes.map(({ id, site, game, view, commitment, params }) => [
    id,
    site,
    game,
    view,
    commitment,
    params.join(', '),
  ]);
  return `${columns([['Scheme', 'Site', 'Game', 'Result', 'Commitment', 'Parameters'], ...rows]).join('\n')}\n`;
}

export function describeChainRounds(rounds: readonly { back: number; seed: string; outcome?: Outcome }[]): string {
  const rows = rounds.map(({ back, seed, outcome }) => [
    back === 0 ? 'This round' : `${back} before`,
    seed,
    outcome === undefined ? '?' : `${describeOutcome(outcome)}×`,
  ]);
  return `${columns(rows).join('\n')}\n`;
}

export const describeWalking = (links: number): string => `Walking the chain: ${counted(links, 'link')}`;

export function describeWalk(status: 'reached' | 'not-reached' | 'no-end', links: number, end = ''): string {
  if (status === 'no-end') return 'No end is known for this chain, so it was not walked. Give one with --end.\n';
  return status === 'reached'
    ? `This hash leads to the chain’s end, ${end}, in ${counted(links, 'link')}.\n`
    : `The chain’s end was not reached in ${counted(links, 'link')}. The hash may be mistyped, or from another chain.\n`;
}
