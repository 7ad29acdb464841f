import { WORKER_FAILED } from '../../core/ui/app/words';
import type { Reply, Request, Searching } from './worker/protocol';
import type { Tasks } from './worker/tasks';

type Result<T extends keyof Tasks> = Awaited<ReturnType<Tasks[T]>>;
type Yielded<T extends keyof Tasks> = ReturnType<Tasks[T]> extends AsyncIterable<infer Value> ? Value : never;

/** One worker, started on first use. It holds the series; the page holds only what it shows. */
export class Runner {
  onSearch: ((progress: Searching['progress']) => void) | undefined;
  private worker: Worker | undefined;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private nextId = 0;
  private readonly holds = new Set<Promise<unknown>>();

  get busy(): boolean {
    return this.waiting.size > 0;
  }

  async call<T extends keyof Tasks>(task: T, ...args: Parameters<Tasks[T]>): Promise<Result<T>> {
    return (await this.ask({ id: this.nextId++, start: { task, args } })).value as Result<T>;
  }

  /** The task goes on only when its last value has been dealt with, so nothing piles up on the page. */
  async *stream<T extends keyof Tasks>(task: T, ...args: Parameters<Tasks[T]>): AsyncGenerator<Yielded<T>> {
    const id = this.nextId++;
    for (let step = await this.ask({ id, start: { task, args } }); !step.done; step = await this.ask({ id })) {
      yield step.value as Yielded<T>;
    }
  }

  /** Ends the work at once. What was asked is never answered, and what the worker held is gone. */
  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting.clear();
    this.onSearch?.(undefined);
  }

  /** Keeps what the worker holds until this work has ended, although its page may be left. */
  holdFor<T>(work: Promise<T>): Promise<T> {
    this.holds.add(work);
    return work.finally(() => this.holds.delete(work));
  }

  async release(): Promise<void> {
    await Promise.allSettled(this.holds);
    this.stop();
  }

  start(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(new URL('./worker/index.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Reply | Searching>): void =>
      data.id === undefined ? this.onSearch?.(data.progress) : this.waiting.get(data.id)?.(data);
    worker.onerror = (): void => {
      for (const [id, settle] of this.waiting) settle({ id, error: WORKER_FAILED });
      this.stop();
    };
    this.worker = worker;
    return worker;
  }

  private async ask(request: Request): Promise<{ done: boolean; value: unknown }> {
    const reply = await new Promise<Reply>((resolve) => {
      this.waiting.set(request.id, resolve);
      this.start().postMessage(request);
    });
    this.waiting.delete(request.id);
    if ('error' in reply) throw new Error(reply.error);
    return reply;
  }
}
