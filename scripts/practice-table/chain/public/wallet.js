// A real wallet talks to its chain out of the page's sight. This one does so from a worker, which is this same file.
const call = async ({ url, method, params }) => (await import('./rpc.js')).overFetch(url)(method, params);

if (globalThis.document) {
  const worker = new Worker(import.meta.url, { type: 'module' });
  window.ethereum = {
    request: ({ method, params }) =>
      new Promise((resolve, reject) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
        worker.postMessage({ url: document.body.dataset.rpc, method, params }, [port2]);
      }),
  };
  dispatchEvent(new Event('ethereum#initialized'));
} else {
  addEventListener('message', ({ data, ports: [port] }) =>
    call(data).then(
      (result) => port.postMessage({ result }),
      (error) => port.postMessage({ error }),
    ),
  );
}
