import { test as base } from '@playwright/test';
import { Extension } from './extension';

export { expect } from '@playwright/test';
export { Extension };

export const test = base.extend<{ extension: Extension; freshExtension: Extension }>({
  shared: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const shared = {};
      await use(shared);
      await shared.extension?.close();
    },
    { scope: 'worker' },
  ],

  /** One browser and store for all of a file's tests. Each test's tabs and routes are closed after it. */
  extension: async ({ shared }, use, { file }) => {
    if (shared.file !== file) {
      await shared.extension?.close();
      Object.assign(shared, { file, extension: await Extension.launch() });
    }
    const { extension } = shared;
    await use(extension);
    await extension.closePopup();
    await extension.context.unrouteAll({ behavior: 'ignoreErrors' });
    for (const page of extension.context.pages())
      if (![extension.control, extension.manager].includes(page)) await page.close();
  },

  /** A browser with an empty store, for this test alone. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  freshExtension: async ({}, use) => {
    const extension = await Extension.launch();
    await use(extension);
    await extension.close();
  },

  context: ({ extension }, use) => use(extension.context),
  page: async ({ extension }, use) => use(await extension.context.newPage()),
});
