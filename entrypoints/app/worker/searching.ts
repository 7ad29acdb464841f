import type { SearchProgress } from '../../../core/model/rule-report';
import type { Searching } from './protocol';

const INTERVAL_MS = 150;

/** Tells the page how one task's searches are going. A search that ends at once is never mentioned. */
export class SearchReporter {
  private toldAt = performance.now();
  private hasTold = false;

  tell(progress: SearchProgress): void {
    if (performance.now() - this.toldAt < INTERVAL_MS) return;
    [this.toldAt, this.hasTold] = [performance.now(), true];
    postMessage({ progress } satisfies Searching);
  }

  end(): void {
    if (this.hasTold) postMessage({} satisfies Searching);
  }
}
