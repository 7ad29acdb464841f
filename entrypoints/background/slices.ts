import { settled } from './judging';
import { inTurn } from './writer';

/** Lets the worker take the messages that have come. Nested timers would each wait 4 ms. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Runs long work a step at a time, and stands still while anything waits to be written or judged. It gives up when
 * `goesOn` says so. No task of either queue may wait for it.
 */
export async function inSlices<Step, Result>(
  work: Generator<Step, Result>,
  goesOn: (step: Step) => boolean,
): Promise<Result | undefined> {
  for (;;) {
    await nextTask();
    await settled();
    await inTurn.idle();
    const step = work.next();
    if (step.done) return step.value;
    if (!goesOn(step.value)) return undefined;
  }
}
