import type { JSX } from 'preact';
import { ListView } from './list-view';
import { numbersIn, type ResultProps } from './result';

const MOST_ROWS = 32;

/** The ball's path where the outcome is one, else only its bucket. Pegs are two units apart. */
export function PlinkoView(props: ResultProps): JSX.Element {
  const path = numbersIn(props.outcome, 0, 2);
  const rows = path?.length ?? Number(props.report.params?.rows);
  const bucket =
    path?.reduce((sum, step) => sum + step, 0) ??
    (typeof props.outcome === 'object' ? Number.NaN : Number(props.outcome));
  if (!(rows <= MOST_ROWS && bucket >= 0 && bucket <= rows)) return <ListView {...props} />;
  const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
  let x = 0;
  const points = path?.map((step, row) => {
    x += step ? 1 : -1;
    return `${x},${(row + 1) * 1.5}`;
  });
  const caption = `Bucket ${bucket + 1} of ${rows + 1}`;
  const label = path ? `Path: ${path.map((step) => (step ? 'right' : 'left')).join(', ')}` : `${caption} from the left`;
  return (
    <div>
      <svg class="plinko" viewBox={`${-rows - 1} -1 ${2 * rows + 2} ${rows * 1.5 + 2.5}`} role="img" aria-label={label}>
        {upTo(rows).map((row) =>
          upTo(row + 1).map((peg) => <circle key={peg} cx={2 * peg - row} cy={row * 1.5} r="0.22" />),
        )}
        {points && <polyline points={`0,0 ${points.join(' ')}`} />}
        {upTo(rows + 1).map((each) => (
          <rect
            key={each}
            class={each === bucket ? 'hit' : undefined}
            x={2 * each - rows - 0.85}
            y={rows * 1.5}
            width="1.7"
            height="1.4"
            rx="0.3"
          />
        ))}
      </svg>
      <p class="small">{caption} from the left</p>
    </div>
  );
}
