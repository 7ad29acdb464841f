import type { JSX } from 'preact';
import { VERDICTS } from '../../model/verdict';
import { VerdictBadge } from '../components/verdict-badge';
import { ALERT_MEANING } from '../sentences/alerts';
import { VERDICT_MEANINGS } from '../sentences/verdicts';
import { Notice } from './parts/job-status';
import type { Answer } from './parts/use-answer';
import { Inspector } from './series/inspector';
import type { RoundSource, Snapshot } from './series/source';
import { PageHead } from './shell';

const SAMPLES = {
  honest: [
    'Try an honest game',
    'The dealer showed a hash, dealt three hands, and revealed the seed behind that hash.',
  ],
  'stacked-hand': ['Try a rigged hand', 'The dealer kept its seed, but swapped two cards in the second hand.'],
  'swapped-seed': [
    'Try a swapped seed',
    'The dealer played with another seed, and afterwards showed a hash to fit it. A calculator passes this game; only the hash saved before play gives it away.',
  ],
} as const;
export type SampleKind = keyof typeof SAMPLES;

const STEPS = {
  'Enable a site':
    'Pin Fair Witness to the toolbar. On a game’s site, click its button and enable that site. Then reload the page, so that the game is seen from its start.',
  'Set a seed, and play':
    'It saves the site’s commitment, a fingerprint of the site’s secret. Then take a fresh client seed from the popup, so that the site cannot foresee the deal, and play as usual.',
  'See the verdict':
    'When the site reveals its seed, every round is dealt again here and compared. The toolbar shows the result.',
};

const PRIVACY = {
  'What it reads':
    'The pages and game traffic of the sites that you enable, and of no others. It changes nothing and sends nothing to them.',
  'What it stores':
    'Hashes, seeds, game ids, results, their times and the site’s address, in this browser. No account, token, cookie or balance, and no other player’s bets.',
  'What it sends':
    'Nothing, unless you turn on time-stamps or ask for a chain look-up. Then it talks only to the address that you give.',
};

function Three({ items }: { items: Readonly<Record<string, string>> }): JSX.Element[] {
  return Object.entries(items).map(([title, text]) => (
    <li key={title} class="panel">
      <h3>{title}</h3>
      <p class="muted">{text}</p>
    </li>
  ));
}

interface Props {
  kind: SampleKind | undefined;
  onSample(kind: SampleKind): void;
  answer: Answer<Snapshot | undefined>;
  source: RoundSource;
}

export function Welcome({ kind, onSample, answer, source }: Props): JSX.Element {
  const snapshot = answer.stale ? undefined : answer.value;
  return (
    <div class="welcome stack">
      <PageHead
        title="Were those the cards they committed to?"
        about="A provably fair site promises that it fixed the deal before you played. Fair Witness keeps that promise where the site cannot change it, and checks it afterwards."
      />
      <section class="stack">
        <h2 class="sr-only">How it works</h2>
        <ol class="plain-list three steps">
          <Three items={STEPS} />
        </ol>
      </section>
      <section class="stack">
        <h2>Try it, without visiting any site</h2>
        <p class="muted">
          Each sample is dealt now from new random seeds, and goes through the same check as a real game. It is not
          saved.
        </p>
        <div class="row pills">
          {Object.entries(SAMPLES).map(([each, [label]]) => (
            <button key={each} type="button" aria-pressed={each === kind} onClick={() => onSample(each as SampleKind)}>
              {label}
            </button>
          ))}
        </div>
        {answer.error && <Notice tone="mismatch" text={`The sample failed: ${answer.error}`} />}
        {kind && snapshot && (
          <Inspector key={snapshot.header.id} snapshot={snapshot} source={source}>
            <Notice tone="waiting" text={SAMPLES[kind][1]} />
          </Inspector>
        )}
      </section>
      <section class="stack">
        <h2>What stays with you</h2>
        <ul class="plain-list three">
          <Three items={PRIVACY} />
        </ul>
      </section>
      <section class="stack">
        <h2>The five verdicts</h2>
        <dl class="panel meanings">
          {VERDICTS.toReversed().map((verdict) => (
            <div key={verdict}>
              <dt>
                <VerdictBadge verdict={verdict} />
              </dt>
              <dd>
                {VERDICT_MEANINGS[verdict]}
                {verdict === 'incomplete' && ` ${ALERT_MEANING}`}
              </dd>
            </div>
          ))}
        </dl>
      </section>
    </div>
  );
}
