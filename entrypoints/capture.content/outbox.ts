import type { CaptureMessage, CaptureReply } from '../../core/model/messages';
import type { Reading } from '../../core/model/reading';

const BATCH_READINGS = 500;
/** Readings held while the background is slow or away: 100 seconds at 200 a second. */
const MAX_WAITING = 20_000;
const LONGEST_PAUSE_MS = 5000;

export interface Post {
  /** Throws at once when the extension has been updated or removed. */
  send(message: CaptureMessage): Promise<CaptureReply | undefined>;
  stored(reply: Extract<CaptureReply, { status: 'stored' }>): void;
  /** Leaves batches where the background will find them, even if it is not running. */
  leave(document: string, batches: CaptureMessage[]): void;
  stopped(): void;
}

/** Sends readings in numbered batches, each again and again until the background says that it is on disk. */
export class Outbox {
  private readonly document = crypto.getRandomValues(new BigUint64Array(2)).join('-');
  private readonly unacknowledged = new Set<CaptureMessage>();
  private waiting: Reading[] = [];
  private batch = 0;
  private scheduled = false;
  private stopped = false;

  constructor(private readonly post: Post) {
    void this.deliver(this.nextBatch());
  }

  add(reading: Reading): void {
    if (this.stopped) return;
    const last = this.waiting.at(-1);
    if (last && this.waiting.length >= MAX_WAITING) last.overflow ||= reading.statements.length > 0 || undefined;
    else this.waiting.push(reading);
    if (this.scheduled) return;
    this.scheduled = true;
    queueMicrotask(() => {
      this.scheduled = false;
      this.sendNext();
    });
  }

  /** The page is going, so nothing can wait for its turn. */
  flush(): void {
    if (this.stopped) return;
    for (const message of this.unacknowledged) void this.attempt(message);
    while (this.waiting.length) void this.deliver(this.nextBatch());
    // A loose string, a field's value, a part of a path or a foreign seed may be a secret, and must never reach the disk.
    const batches = [...this.unacknowledged].map((message) => ({
      ...message,
      readings: message.readings
        .filter(({ recalled }) => !recalled)
        .map(({ loose: _, mentions: __, fields: ___, ...reading }) => ({
          ...reading,
          statements: reading.statements.filter(({ foreign }) => !foreign),
        })),
    }));
    const hasFacts = batches.some(({ readings }) =>
      readings.some(({ statements, overflow, request }) => statements.length || overflow || request),
    );
    if (hasFacts) this.post.leave(this.document, batches);
  }

  private sendNext(): void {
    if (this.waiting.length && this.unacknowledged.size === 0) void this.deliver(this.nextBatch());
  }

  private nextBatch(): CaptureMessage {
    const readings = this.waiting.splice(0, BATCH_READINGS);
    return { type: 'capture', document: this.document, batch: this.batch++, readings };
  }

  private async attempt(message: CaptureMessage): Promise<CaptureReply | undefined> {
    try {
      return await this.post.send(message).catch(() => undefined);
    } catch {
      return { status: 'disabled' };
    }
  }

  private async deliver(message: CaptureMessage): Promise<void> {
    this.unacknowledged.add(message);
    for (let pause = 25; !this.stopped; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      const reply = await this.attempt(message);
      if (reply?.status === 'stored') {
        this.unacknowledged.delete(message);
        this.post.stored(reply);
        this.sendNext();
        return;
      }
      if (reply?.status === 'disabled') {
        [this.stopped, this.waiting] = [true, []];
        this.post.stopped();
      } else await new Promise((resume) => setTimeout(resume, pause));
    }
  }
}
