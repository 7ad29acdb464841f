import type { JSX } from 'preact';
import type { StampFailure } from '../../model/entry';
import { useAction } from './use-action';

export function StampFailureNotice({
  failure,
  onRetry,
}: {
  failure: StampFailure;
  onRetry(): Promise<unknown>;
}): JSX.Element {
  const { run, busy } = useAction('Not asked');
  const isWaiting = failure.waiting.length > 0 || busy;
  return (
    <p class="notice small tone-incomplete" role="alert">
      <strong>Games are not getting time-stamps.</strong> {failure.reason} They are still saved and checked, and it is
      asked again {isWaiting ? 'shortly' : 'for your next game'}.{' '}
      {isWaiting && (
        <button type="button" class="link" aria-disabled={busy} onClick={() => busy || run(onRetry)}>
          Try now
        </button>
      )}
    </p>
  );
}
