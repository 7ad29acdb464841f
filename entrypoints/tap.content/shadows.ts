import { SHADOW_EVENT } from '../../core/read/tap-message';
import { afterCall } from './wrap';

/** Attaching a shadow root is no mutation, so the content script would not know to look inside. */
export function tapShadowRoots(): void {
  afterCall<Element, ShadowRoot>(Element.prototype, 'attachShadow', (host) => {
    if (host.isConnected) host.dispatchEvent(new Event(SHADOW_EVENT, { composed: true }));
  });
}
