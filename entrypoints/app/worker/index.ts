import type { Reply, Request } from './protocol';
import { tasks } from './tasks';

const running = new Map<number, AsyncIterator<unknown>>();

const yields = (value: unknown): value is AsyncGenerator => Symbol.asyncIterator in Object(value);

async function step({ id, start }: Request): Promise<Reply> {
  try {
    if (start) {
      const value: unknown = await Reflect.apply(Reflect.get(tasks, start.task), undefined, start.args);
      if (!yields(value)) return { id, done: true, value };
      running.set(id, value);
    }
    const { done = false, value } = (await running.get(id)?.next()) ?? { done: true };
    if (done) running.delete(id);
    return { id, done, value };
  } catch (error) {
    running.delete(id);
    return { id, error: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener('message', async ({ data }: MessageEvent<Request>) => postMessage(await step(data)));
