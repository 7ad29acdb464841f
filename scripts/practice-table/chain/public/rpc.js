let nextId = 1;
const envelope = (method, params) => ({ jsonrpc: '2.0', id: nextId++, method, params });

function resultOf({ result, error }) {
  if (error) throw new Error(error.message);
  return result;
}

/** Sends every call as a batch, beside a question that the page does not need, as busy clients do. */
export function overFetch(url) {
  return async (method, params) => {
    const batch = [envelope('eth_chainId', []), envelope(method, params)];
    const headers = { 'content-type': 'application/json' };
    const replies = await (await fetch(url, { method: 'POST', headers, body: JSON.stringify(batch) })).json();
    return resultOf(replies.find(({ id }) => id === batch[1].id));
  };
}

export function overSocket(url, onPush) {
  const socket = new WebSocket(url.replace('http', 'ws'));
  const opened = new Promise((resolve) => socket.addEventListener('open', resolve));
  const waiting = new Map();
  socket.addEventListener('message', ({ data }) => {
    const message = JSON.parse(data);
    if (message.method === 'eth_subscription') onPush(message.params.result);
    else waiting.get(message.id)(message);
  });
  return async (method, params) => {
    await opened;
    const call = envelope(method, params);
    socket.send(JSON.stringify(call));
    return resultOf(await new Promise((resolve) => waiting.set(call.id, resolve)));
  };
}
