import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { type SampleKind, Welcome } from '../../../core/ui/app/welcome';
import { roundsFrom } from '../bridge';
import { useRunner } from '../hooks/use-runner';

export function WelcomePage(): JSX.Element {
  const runner = useRunner();
  // An object, so that the same button deals a new game.
  const [asked, setAsked] = useState<{ kind: SampleKind }>();
  const answer = useAnswer(() => asked && runner.call('sample', asked.kind, Date.now()), [asked]);
  return (
    <Welcome kind={asked?.kind} onSample={(kind) => setAsked({ kind })} answer={answer} source={roundsFrom(runner)} />
  );
}
