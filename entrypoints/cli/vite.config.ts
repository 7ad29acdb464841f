import { defineConfig } from 'vite';

const root = `${import.meta.dirname}/../..`;

export default defineConfig({
  root,
  publicDir: false,
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  // Every library is bundled, so the command runs with no node_modules.
  ssr: { noExternal: true },
  build: {
    ssr: `${import.meta.dirname}/main.ts`,
    outDir: `${root}/.output/cli`,
    emptyOutDir: true,
    target: 'node20',
    reportCompressedSize: false,
    rolldownOptions: { output: { entryFileNames: 'fair-witness.js', chunkFileNames: '[name].mjs' } },
  },
  plugins: [
    {
      name: 'module-type',
      generateBundle(): void {
        this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "module" }\n' });
      },
    },
  ],
});
