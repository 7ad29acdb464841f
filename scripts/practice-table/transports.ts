// The ways in which a move and its replies travel. public/connection.js is the other end.
import { json } from 'node:stream/consumers';

export const TRANSPORTS = {
  fetch: 'fetch',
  xhr: 'XMLHttpRequest',
  websocket: 'WebSocket',
  eventsource: 'EventSource',
  screen: 'Hash and seed on screen only',
  'screen-only': 'Everything on screen only',
};

const camelCase = (name: string) => name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

/** The messages that answer a move, the reply first. */
async function answer(house, action, request) {
  try {
    const move = camelCase(action);
    if (!house.constructor.moves.includes(move)) throw new Error('There is no such move.');
    return [await house[move](request)].flat();
  } catch (error) {
    return [{ type: 'error', error: error.message }];
  }
}

const withoutSeeds = (key, value) => (/serverSeed|commitments/i.test(key) ? undefined : value);

/** For the on-screen ways, the page reads the message from a header, which the extension does not look at. */
function reply(response, via, message, more) {
  const hidden = via.startsWith('screen');
  response.writeHead(message.type === 'error' ? 400 : 200, {
    'content-type': 'application/json',
    ...(hidden && { 'x-message': encodeURIComponent(JSON.stringify(message)) }),
    ...(more && { 'x-more': 'yes' }),
  });
  response.end(via === 'screen-only' ? '{}' : JSON.stringify(message, hidden ? withoutSeeds : undefined));
}

/** Serves /api/ACTION. What follows a reply is pushed where the transport can, and else waits for /api/updates. */
export function httpTransports() {
  const streams = new Map();
  const updates = new Map();

  return async (house, url: URL, request, response) => {
    const action = url.pathname.slice('/api/'.length);
    const [via, tab] = [url.searchParams.get('via') ?? 'fetch', url.searchParams.get('tab')];
    if (action === 'events') {
      streams.set(
        tab,
        response.on('close', () => streams.delete(tab)),
      );
      return response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': open\n\n');
    }
    const body = request.method === 'POST' ? await json(request) : {};
    const messages = action === 'updates' ? updates.get(tab) : await answer(house, action, body);
    if (via === 'eventsource') {
      response.writeHead(204).end();
      for (const text of framed(messages, body)) streams.get(tab)?.write(`data: ${text}\n\n`);
      return;
    }
    const [first, ...rest] = messages;
    if (rest.length > 0) updates.set(tab, rest);
    else updates.delete(tab);
    reply(response, via, first, rest.length > 0);
  };
}

const framed = (messages, { requestId }) =>
  messages.map((message, at) => JSON.stringify(at === 0 ? { requestId, ...message } : message));

export function serveSocket(house, socket) {
  socket.on('error', () => socket.terminate());
  socket.on('message', async (data) => {
    try {
      const request = JSON.parse(data);
      for (const text of framed(await answer(house, request.action, request), request)) socket.send(text);
    } catch {
      socket.close(1007, 'Send a JSON object.');
    }
  });
}
