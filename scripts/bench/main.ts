// Runs each file in sections/, or those named on the command line: npm run bench -- hashing
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { Extension } from '../../test/harness/extension';
import { printTable, type Section } from './section';

const available = readdirSync(new URL('sections', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const named = process.argv.slice(2);
const unknown = named.filter((name) => !available.includes(name));
if (unknown.length > 0) {
  console.error(`No such section: ${unknown.join(', ')}. The sections are ${available.join(', ')}.`);
  process.exit(2);
}

for (const [index, name] of (named.length > 0 ? named : available).entries()) {
  const section: Section = (await import(`./sections/${name}.ts`)).default;
  const extension = await Extension.launch();
  try {
    if (index === 0) {
      const browser = extension.context.browser().version();
      console.log(
        `Chromium ${browser}, Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}`,
      );
    }
    printTable(section.title, await section.run(extension));
  } finally {
    await extension.close();
  }
}
