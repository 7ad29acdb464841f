import { readFileSync } from 'node:fs';

const built = (name: string) =>
  readFileSync(`${import.meta.dirname}/../../.output/chrome-mv3/content-scripts/${name}.js`, 'utf8');

/** Stands where the background would, and keeps what it is sent. */
function listen() {
  window.readings = [];
  window.places = {};
  const sendMessage = async ({ readings }) => {
    window.readings.push(...readings);
    return { status: 'stored', places: window.places };
  };
  window.chrome = {
    storage: { local: { set() {} } },
    runtime: { id: 'test', sendMessage, onMessage: { addListener: (tell) => Object.assign(window, { tell }) } },
  };
}

/** Runs the built content scripts in a page of a site that is not enabled, to see exactly what they report. */
export async function watch(page, url: string) {
  await page.addInitScript(`(${listen})();\n${built('tap')};\n${built('capture')}`);
  await page.goto(url);
  const readings = () =>
    page.evaluate(async () => {
      dispatchEvent(new Event('pagehide'));
      await null;
      return window.readings;
    });
  const statements = async () => (await readings()).flatMap((reading) => reading.statements);
  return { readings, statements, rounds: async () => (await statements()).flatMap(({ rounds }) => rounds ?? []) };
}
