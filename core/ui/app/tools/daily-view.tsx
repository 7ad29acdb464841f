import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as z from 'zod/mini';
import type { RoundReport } from '../../../model/audit';
import { addressName } from '../../../model/game-names';
import { CopyValue } from '../../components/copy-value';
import { RoundView } from '../../components/round-view';
import { SpoilerGuard } from '../../components/spoiler-guard';
import { ToolPage } from '../check/tool-page';
import { SelectField, TextField } from '../parts/fields';
import { Notice } from '../parts/job-status';
import type { Answer } from '../parts/use-answer';

/** `hand` counts from 1. */
export const Daily = z.object({ date: z.string(), game: z.string(), deck: z.string(), hand: z.string() });
export type Daily = z.infer<typeof Daily>;

export interface DailyDeal {
  serverSeed: string;
  clientSeed: string;
  scheme: string;
  partlyPublished: boolean;
  report: RoundReport;
}

interface Props {
  daily: Daily;
  onDaily(daily: Daily): void;
  decks: Readonly<Record<string, readonly string[]>>;
  answer: Answer<DailyDeal | undefined>;
}

const LIKELIEST_DECKS = new Map([
  ['euchre', 'nine-up-ace-last'],
  ['canasta', 'standard-x2-4-jokers-after-each'],
  ['spider', 'spider-S'],
]);

function Deal({ deal, deck }: { deal: DailyDeal; deck: string }): JSX.Element {
  const [shown, setShown] = useState(false);
  return (
    <>
      <div class="panel stack">
        <CopyValue label="Server seed" value={deal.serverSeed} />
        <CopyValue label="Client seed" value={deal.clientSeed} />
        <CopyValue label="Scheme" value={deal.scheme} />
      </div>
      {deal.partlyPublished && (
        <Notice
          tone="incomplete"
          text="This date uses shuffle v1, of which the site publishes only a part. The last 8 cards are certain; the rest are the likeliest guess."
        />
      )}
      {deck !== 'standard' && (
        <Notice
          tone="incomplete"
          text="The site does not publish this deck’s order before shuffling, so it is a guess."
        />
      )}
      {shown ? (
        <div class="panel stack">
          <h2 class="eyebrow">The shuffled deck, first card first</h2>
          <RoundView report={deal.report} />
        </div>
      ) : (
        <SpoilerGuard onShow={() => setShown(true)} />
      )}
    </>
  );
}

export function DailyView({ daily, onDaily, decks, answer }: Props): JSX.Element {
  const bind = (key: keyof Daily): { value: string; onValue(text: string): void } => ({
    value: daily[key],
    onValue: (text) => onDaily({ ...daily, [key]: text }),
  });
  const deal = answer.value && !answer.stale && (
    <Deal key={JSON.stringify(daily)} deal={answer.value} deck={daily.deck} />
  );
  return (
    <ToolPage
      tool="check/daily"
      about="A SuitedGames daily is dealt from its date, so anyone can work it out."
      result={answer.error ? <Notice tone="mismatch" text={answer.error} /> : deal}
      empty="Give a date, a game and a hand from 1. The cards stay hidden until you ask for them."
    >
      <div class="panel stack">
        <div class="fields">
          <TextField label="Date" type="date" {...bind('date')} />
          <TextField label="Hand" {...bind('hand')} />
        </div>
        <TextField
          label="Game"
          help="Its name, such as Spades or Spider Solitaire, or as it is in the game’s address."
          value={daily.game}
          onValue={(game) => onDaily({ ...daily, game, deck: LIKELIEST_DECKS.get(addressName(game)) ?? 'standard' })}
        />
        <SelectField
          label="Deck"
          help="The cards before shuffling. For Spider, choose the suits that you played with."
          {...bind('deck')}
        >
          {Object.entries(decks).map(([name, cards]) => (
            <option key={name} value={name}>
              {name} ({cards.length} cards)
            </option>
          ))}
        </SelectField>
      </div>
    </ToolPage>
  );
}
