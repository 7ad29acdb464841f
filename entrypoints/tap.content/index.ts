import { defineContentScript } from 'wxt/utils/define-content-script';
import { tapBlobs } from './blobs';
import { tapBodies } from './bodies';
import { tapDownloads } from './downloads';
import { tapFetch } from './fetch';
import { tapShadowRoots } from './shadows';
import { tapEventSource, tapWebSocket } from './sockets';
import { tapStorage } from './storage';
import { tapWallet } from './wallet';
import { tapWorkers } from './workers';
import { quietly } from './wrap';
import { tapXhr } from './xhr';

export default defineContentScript({
  world: 'MAIN',
  runAt: 'document_start',
  registration: 'runtime',
  matches: [],
  globalName: false,
  noScriptStartedPostMessage: true,
  main(): void {
    for (const tap of [
      tapFetch,
      tapBodies,
      tapBlobs,
      tapXhr,
      tapWebSocket,
      tapEventSource,
      tapWorkers,
      tapStorage,
      tapWallet,
      tapDownloads,
      tapShadowRoots,
    ])
      quietly(tap);
  },
});
