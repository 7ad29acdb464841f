import type { JSX } from 'preact';
import type { Series } from '../../model/series';
import { formatClock, formatDate, formatTime, formatUtc } from '../sentences/time';
import { type TimelineStep, timelineOf } from '../sentences/timeline';

type Props = ({ series: Series; rounds?: number } | { steps: readonly TimelineStep[] }) & { utc?: boolean };

export function Timeline({ utc, ...source }: Props): JSX.Element {
  const steps = 'steps' in source ? source.steps : timelineOf(source.series.events, source.rounds);
  const when = (time: number, before = 0): string => {
    if (utc) return formatUtc(time);
    return formatDate(time) === formatDate(before) ? formatClock(time) : formatTime(time);
  };
  return (
    <ol class="timeline plain-list" aria-label="Timeline">
      {steps.map(({ text, time, pending }, index) => (
        <li key={index} class={pending && 'pending muted'}>
          {text} {time > 0 && <time>{when(time, steps[index - 1]?.time)}</time>}
        </li>
      ))}
    </ol>
  );
}
