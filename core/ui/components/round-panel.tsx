import type { JSX } from 'preact';
import type { Examination, RoundReport } from '../../model/audit';
import { formatTime } from '../sentences/time';
import { describeTally, isSeedToCome } from '../sentences/verdicts';
import { number } from '../sentences/words';
import { type Remember, RememberCards } from './remember-cards';
import { ROUND_LOOKS, RoundPager } from './round-pager';
import { RoundView } from './round-view';

interface Props {
  examination: Examination;
  report: RoundReport;
  noun: string;
  /** Shown in place of the round, while it may be a spoiler. */
  cover?: JSX.Element;
  onRound: (index: number) => void;
  onRemember?: Remember;
}

export function RoundPanel({
  examination: { audit, statuses, numberOf },
  report,
  noun,
  cover,
  onRound,
  onRemember,
}: Props): JSX.Element {
  const { tone, text } = ROUND_LOOKS[report.status];
  const unread = !report.deal && report.got === undefined && report.expected !== undefined && report.view === 'cards';
  return (
    <section class="panel stack" aria-label={`${noun}s`}>
      <div class="round-head">
        <div class="round-title" aria-live="polite">
          <h3>
            {noun} {number(report.number)}
            {statuses.length > 1 &&
              report.number === report.index + 1 &&
              numberOf(statuses.length - 1) === statuses.length &&
              ` of ${number(statuses.length)}`}
          </h3>
          <span class={`round-status tone-${tone}`}>{text}</span>
          {report.nonce !== undefined && <span class="muted small">nonce {report.params?.nonce ?? report.nonce}</span>}
        </div>
        {statuses.length > 1 && (
          <RoundPager noun={noun} statuses={statuses} numberOf={numberOf} index={report.index} onPick={onRound} />
        )}
      </div>
      {cover ?? <RoundView report={report} inPlay={isSeedToCome(audit)} />}
      {!cover && unread && onRemember && <RememberCards nonce={report.nonce ?? 0} onRemember={onRemember} />}
      <p class="muted small">
        {describeTally(audit)}
        {report.time > 0 && ` · this one at ${formatTime(report.time)}`}
      </p>
    </section>
  );
}
