import { dataOf } from './arguments';
import { nextId, report } from './report';
import { afterCall, observed, quietly } from './wrap';

/** Reading the chain and sending transactions. Signing, accounts and balances are none of the tap's business. */
const METHODS =
  /^wallet_(?:sendCalls|getCallsStatus)$|^eth_(?:call|chainId|sendTransaction|getLogs|getFilter\w+|getTransaction(?:Receipt|ByHash)|subscribe)$/;
const tapped = new WeakSet<object>();
const { stringify } = JSON;

interface Provider {
  on?(name: string, listener: (message: { type: string; data: unknown }) => void): void;
}

function tapProvider(provider: Provider | undefined): void {
  if (!provider || tapped.has(provider)) return;
  tapped.add(provider);
  afterCall<unknown, Promise<unknown>>(provider, 'request', (_, [call], answer) => {
    const { method, params } = dataOf(call) as { method: string; params: unknown };
    if (!METHODS.test(method)) return undefined;
    const id = nextId();
    report('call', id, stringify({ jsonrpc: '2.0', id, method, params }));
    return observed(
      answer,
      (result) => report('reply', id, stringify({ jsonrpc: '2.0', id, result: dataOf(result) })),
      // The user or the wallet declined, so nothing was sent.
      () => report('status', id, '', '400'),
    );
  });
  provider.on?.('message', ({ type, data }) =>
    quietly(() => report('frame', 0, stringify({ jsonrpc: '2.0', method: type, params: data }), 'wallet')),
  );
}

export function tapWallet(): void {
  // A trap on `window.ethereum` would make every page believe in a wallet, so look whenever one may have arrived.
  const look = (): void => quietly(() => tapProvider(Reflect.get(window, 'ethereum')));
  const parsing = new MutationObserver(look);
  parsing.observe(document, { childList: true, subtree: true });
  addEventListener('DOMContentLoaded', () => parsing.disconnect(), true);
  for (const name of ['ethereum#initialized', 'DOMContentLoaded', 'load', 'click', 'keydown'])
    addEventListener(name, look, true);
  const announced = (event: Event): void => quietly(() => tapProvider((event as CustomEvent).detail.provider));
  addEventListener('eip6963:announceProvider', announced, true);
  look();
}
