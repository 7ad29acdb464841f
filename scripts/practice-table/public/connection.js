// Each transport gives `send(action, body)`, which settles once the reply has been passed to `receive`.
const settings = new URLSearchParams(location.search);
const via = settings.get('via') ?? 'fetch';
const JSON_BODY = { 'content-type': 'application/json' };

export const randomHex = (length) =>
  [...crypto.getRandomValues(new Uint8Array(length))].map((byte) => byte.toString(16).padStart(2, '0')).join('');

async function byFetch(url, body) {
  const response = await fetch(url, body && { method: 'POST', headers: JSON_BODY, body: JSON.stringify(body) });
  return { body: await response.json(), header: (name) => response.headers.get(name) };
}

function byXhr(url, body) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(body ? 'POST' : 'GET', url);
    request.setRequestHeader('content-type', 'application/json');
    request.onload = () =>
      resolve({ body: JSON.parse(request.responseText), header: (name) => request.getResponseHeader(name) });
    request.onerror = () => reject(new Error('The table cannot be reached.'));
    request.send(body && JSON.stringify(body));
  });
}

function asking(exchange, query, receive) {
  return async function send(action, request) {
    const { body, header } = await exchange(`/api/${action}?${query}`, request);
    receive(header('x-message') ? JSON.parse(decodeURIComponent(header('x-message'))) : body);
    if (header('x-more')) await send('updates');
  };
}

async function listening(channel, transmit, receive) {
  const waiting = new Map();
  let sent = 0;
  channel.addEventListener('message', ({ data }) => {
    const message = JSON.parse(data);
    receive(message);
    waiting.get(message.requestId)?.();
    waiting.delete(message.requestId);
  });
  await new Promise((resolve) => channel.addEventListener('open', resolve));
  return (action, request) =>
    new Promise((resolve) => {
      waiting.set(++sent, resolve);
      transmit(action, { requestId: sent, ...request });
    });
}

export function connect(game, receive) {
  const query = new URLSearchParams({ game, mode: settings.get('mode') ?? 'honest', via, tab: randomHex(3) });
  if (via === 'websocket') {
    const socket = new WebSocket(`ws://${location.host}/socket?${query}`);
    return listening(socket, (action, body) => socket.send(JSON.stringify({ action, ...body })), receive);
  }
  if (via === 'eventsource') {
    const post = (action, body) =>
      fetch(`/api/${action}?${query}`, { method: 'POST', headers: JSON_BODY, body: JSON.stringify(body) });
    return listening(new EventSource(`/api/events?${query}`), post, receive);
  }
  return asking(via === 'xhr' ? byXhr : byFetch, query, receive);
}
