import type { ComponentChildren, JSX } from 'preact';
import { SeriesDetails, type SeriesDetailsProps } from './series-details';
import { VerdictPanel } from './verdict-panel';

/** A whole series. The children go just under the verdict. */
export function SeriesView({ children, ...props }: SeriesDetailsProps & { children?: ComponentChildren }): JSX.Element {
  return (
    <div class="series stack">
      <VerdictPanel audit={props.examination.audit} />
      {children}
      <SeriesDetails {...props} />
    </div>
  );
}
