import type { JSX } from 'preact';
import { Glyph } from '../components/glyph';
import { ListView } from './list-view';
import { numbersIn, type ResultProps } from './result';

const MOST_TILES = 144;
/** Operators that number their mines tiles from 1. */
const MINES_FROM_ONE = /^liqd\//;

export function BoardView(props: ResultProps): JSX.Element {
  const { view, params, scheme = '' } = props.report;
  const keno = view === 'keno';
  const tiles = keno ? 40 : Number(params?.tiles ?? 25);
  const first = keno || MINES_FROM_ONE.test(scheme) ? 1 : 0;
  const hits = tiles <= MOST_TILES && numbersIn(props.outcome, first, tiles);
  if (!hits) return <ListView {...props} />;
  const others = numbersIn(props.other, first, tiles) ?? hits;
  const only = hits.filter((tile) => !others.includes(tile));
  const label = `${keno ? 'Numbers drawn' : 'Mines on tiles'}: ${hits.join(', ')}${only.length > 0 ? `. Differing: ${only.join(', ')}` : ''}`;
  return (
    <div class="stack">
      <div class="board" style={{ '--columns': keno ? 8 : Math.ceil(Math.sqrt(tiles)) }} role="img" aria-label={label}>
        {Array.from({ length: tiles }, (_, index) => index + first).map((tile) => (
          <span key={tile} class={`tile${hits.includes(tile) ? ' hit' : ''}${only.includes(tile) ? ' differs' : ''}`}>
            {keno ? tile : hits.includes(tile) && <Glyph name="mine" />}
          </span>
        ))}
      </div>
      {/* The same tiles in another order look alike on a board. */}
      {props.other !== undefined && only.length === 0 && <ListView {...props} />}
    </div>
  );
}
