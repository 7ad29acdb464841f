import { reportSent, withContent } from './blobs';
import { nextId, report } from './report';
import { afterCall, afterNew, quietly } from './wrap';

const { addEventListener } = EventTarget.prototype;

export function tapWebSocket(): void {
  afterNew<WebSocket>('WebSocket', (socket) => {
    const { url } = socket;
    // Its address may carry the client seed.
    report('send', 0, '', '', url);
    const seen = (event: Event): void =>
      quietly(() => withContent((event as MessageEvent).data, (content) => report('frame', 0, content, '', url)));
    addEventListener.call(socket, 'message', seen, true);
  });
  afterCall<WebSocket, void>(WebSocket.prototype, 'send', (socket, [data]) => {
    if (socket.readyState === socket.OPEN) reportSent('send', nextId(), data, '', socket.url);
  });
}

function reportEvent(this: EventSource, event: Event): void {
  if (event instanceof MessageEvent) quietly(() => report('event', 0, String(event.data), event.type, this.url));
}

export function tapEventSource(): void {
  afterNew<EventSource>('EventSource', (source) => {
    report('send', 0, '', '', source.url);
    addEventListener.call(source, 'message', reportEvent, true);
  });
  // A named event reaches only those who listen for that name, so the tap listens just ahead of the page.
  const value = new Proxy(addEventListener, {
    apply(_, source: EventSource, args): unknown {
      if (typeof args[0] === 'string') quietly(() => addEventListener.call(source, args[0], reportEvent, true));
      return Reflect.apply(EventTarget.prototype.addEventListener, source, args);
    },
  });
  Object.defineProperty(EventSource.prototype, 'addEventListener', { value, configurable: true, writable: true });
}
