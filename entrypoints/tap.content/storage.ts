import { report } from './report';
import { afterCall } from './wrap';

const later = queueMicrotask.bind(window);

/** The capture script shares the page's storage and reads it for itself. It only has to know when to look. */
export function tapStorage(): void {
  let isDue = false;
  const tell = (): void => {
    isDue = false;
    report('stored', 0);
  };
  for (const method of ['setItem', 'removeItem', 'clear']) {
    afterCall(Storage.prototype, method, () => {
      // What a script writes without a pause was written together.
      if (!isDue) later(tell);
      isDue = true;
    });
  }
}
