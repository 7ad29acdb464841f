import { defineConfig } from 'wxt';

const ICONS = Object.fromEntries([16, 32, 48, 96, 128].map((size) => [size, `icons/app-${size}.png`]));

export default defineConfig({
  imports: false,
  manifestVersion: 3,
  publicDir: 'assets/public',
  modules: ['@wxt-dev/webextension-polyfill'],
  // WXT makes a context for each content script. Ours uses none, and it would bring the polyfill into every page.
  vite: () => ({
    // As a module, the full tab's worker can load the certificate code only when it needs it.
    worker: { format: 'es' },
    resolve: {
      alias: { 'wxt/utils/content-script-context': `${import.meta.dirname}/entrypoints/capture.content/no-context.ts` },
    },
  }),
  manifest: ({ browser }) => ({
    name: 'Fair Witness',
    description: 'Saves a game’s commitment before you play, then checks the cards against the revealed seed.',

    icons: ICONS,
    action: { default_icon: { 16: 'icons/idle-16.png', 32: 'icons/idle-32.png' } },
    permissions: ['activeTab', 'contextMenus', 'scripting', 'storage', 'unlimitedStorage'],
    optional_host_permissions: ['http://*/*', 'https://*/*'],
    incognito: 'not_allowed',
    ...(browser === 'firefox' && {
      browser_specific_settings: {
        gecko: {
          id: 'fair-witness@extension',
          strict_min_version: '140.0',
          data_collection_permissions: { required: ['none'] },
        },
      },
    }),
  }),
});
