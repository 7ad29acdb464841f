import { withContent } from './blobs';
import { Posted } from './posted';
import { nextId, report } from './report';
import { afterNew, nativeGetter, quietly } from './wrap';

/** One worker, with every port that leads to it. */
interface Line {
  readonly id: number;
  /** How many values may still be passed on, as of `time`. */
  allowance: number;
  time: number;
  /** The capture script knows that the latest message was left out. */
  isCut?: boolean;
}

/** A socket's traffic stays well within these; a worker that draws or simulates does not, and must not be slowed. */
const MOST_VALUES = 20_000;
const VALUES_PER_MS = 10;
/** What passing on any message costs, in values. */
const MESSAGE_COST = 20;

const { addEventListener } = EventTarget.prototype;
const { apply } = Reflect;
const now = performance.now.bind(performance);
const dataOf = nativeGetter(MessageEvent.prototype, 'data');
const portsOf = nativeGetter(MessageEvent.prototype, 'ports');
const lines = new WeakMap<object, Line>();
const otherEnds = new WeakMap<object, MessagePort>();

const newLine = (): Line => ({ id: nextId(), allowance: MOST_VALUES, time: now() });

/** Reads a message now, and returns the way to report it. */
function read(kind: 'posted' | 'delivered', line: Line, message: unknown): () => void {
  const time = now();
  line.allowance = Math.min(MOST_VALUES, line.allowance + (time - line.time) * VALUES_PER_MS);
  line.time = time;
  const posted = new Posted(line.allowance - MESSAGE_COST);
  const json = posted.toJson(message);
  line.allowance = Math.max(0, posted.allowance);
  return (): void => {
    if (!posted.isCut) report(kind, line.id, json);
    else if (!line.isCut) report(kind, line.id, '', 'cut');
    line.isCut = posted.isCut;
    for (const blob of posted.blobs) withContent(blob, (content) => report(kind, line.id, content));
    for (const port of posted.ports) follow(otherEnds.get(port), line);
  };
}

/** Listening starts no port, so what waits in one still waits for the page. */
function follow(end: EventTarget | undefined, line: Line): void {
  if (!end || lines.has(end)) return;
  lines.set(end, line);
  const seen = (event: Event): void => {
    for (const port of portsOf(event)) follow(port, line);
    read('delivered', line, dataOf(event))();
  };
  addEventListener.call(end, 'message', (event) => quietly(() => seen(event)), true);
}

function tapPosts(prototype: Worker | MessagePort): void {
  const value = new Proxy(prototype.postMessage, {
    apply(post, end: object, args: unknown[]): unknown {
      const line = lines.get(end);
      if (!line) return apply(post, end, args);
      let tell: (() => void) | undefined;
      const look = (): void => {
        tell ??= read('posted', line, args[0]);
      };
      // A buffer that is transferred is empty afterwards. Otherwise the browser goes first, as it refuses any proxy.
      if (args.length > 1) quietly(look);
      const result = apply(post, end, args);
      quietly(() => {
        look();
        tell?.();
        // A port need not be in the message that it goes with.
        const transferred = new Posted(MESSAGE_COST);
        transferred.toJson(args[1]);
        for (const port of transferred.ports) follow(otherEnds.get(port), line);
      });
      return result;
    },
  });
  Object.defineProperty(prototype, 'postMessage', { value });
}

/** A port that stays in the page, or leads to a frame, is not followed: each document is watched by itself. */
export function tapWorkers(): void {
  const firstPort = nativeGetter(MessageChannel.prototype, 'port1');
  const secondPort = nativeGetter(MessageChannel.prototype, 'port2');
  afterNew<MessageChannel>('MessageChannel', (channel) => {
    otherEnds.set(firstPort(channel), secondPort(channel));
    otherEnds.set(secondPort(channel), firstPort(channel));
  });
  afterNew<Worker>('Worker', (worker) => follow(worker, newLine()));
  tapPosts(Worker.prototype);
  tapPosts(MessagePort.prototype);
  // Last, as some browsers have none.
  const portOf = nativeGetter(SharedWorker.prototype, 'port');
  afterNew<SharedWorker>('SharedWorker', (worker) => follow(portOf(worker), newLine()));
}
