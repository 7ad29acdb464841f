import type { Journal } from './journal';

/** What may wait, and for how long. Past any of these, it is read without what it was waiting for. */
const MAX_STEPS = 5000;
const MAX_LENGTH = 32_000_000;
const MAX_WAIT_MS = 10_000;

/**
 * While a message cannot be read yet, every later one and all that the screen shows waits behind it, each with the
 * date of its arrival. So the record is the same as if nothing had waited.
 */
export class Backlog {
  private readonly awaited = new Set<object>();
  private steps: (() => void)[] = [];
  private length = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly journal: Journal) {}

  get isWaiting(): boolean {
    return this.awaited.size > 0;
  }

  /** Holds everything back until the returned function is called. */
  hold(): () => void {
    const reason = {};
    if (!this.isWaiting) this.timer = setTimeout(() => this.flush(), MAX_WAIT_MS);
    this.awaited.add(reason);
    this.journal.postpone = (work): void => this.add(work);
    return (): void => {
      if (this.awaited.delete(reason) && !this.isWaiting) this.flush();
    };
  }

  /** Does the work now, or else in its turn. */
  add(work: () => void, length = 0): void {
    if (!this.isWaiting) {
      work();
      return;
    }
    const inPlace = this.journal.reserve();
    this.steps.push(() => {
      try {
        inPlace(work);
      } catch (error) {
        // A fault in one message must not lose the rest.
        console.error(error);
      }
    });
    this.length += length;
    if (this.steps.length > MAX_STEPS || this.length > MAX_LENGTH) this.flush();
  }

  flush(): void {
    const { steps } = this;
    [this.steps, this.length, this.journal.postpone] = [[], 0, undefined];
    this.awaited.clear();
    clearTimeout(this.timer);
    for (const step of steps) step();
  }
}
