import type { JSX } from 'preact';
import { CANDIDATE_DECKS } from '../../../core/schemes/decks';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { Daily, DailyView } from '../../../core/ui/app/tools/daily-view';
import { formatDate } from '../../../core/ui/sentences/time';
import { useKept } from '../hooks/use-kept';
import { useRunner } from '../hooks/use-runner';

export function DailyPage(): JSX.Element {
  const runner = useRunner();
  const [daily, setDaily] = useKept('daily', Daily, {
    date: formatDate(Date.now()),
    game: '',
    deck: 'standard',
    hand: '1',
  });
  const answer = useAnswer(() => runner.call('dailyDeal', daily), [daily]);
  return <DailyView daily={daily} onDaily={setDaily} decks={CANDIDATE_DECKS} answer={answer} />;
}
