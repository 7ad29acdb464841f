import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUILT_COMMAND } from '../../../test/harness/command';
import { diceRow, jsonLines, many } from '../../../test/unit/files/samples';
import { figure, type Section } from '../section';

const BARE_LOOP = `
const { createHmac } = require('node:crypto');
let matched = 0;
for (const line of require('node:fs').readFileSync(process.argv[2], 'utf8').split('\\n')) {
  if (!line) continue;
  const { serverSeed, clientSeed, nonce, outcome } = JSON.parse(line);
  const word = createHmac('sha256', serverSeed).update(clientSeed + ':' + nonce + ':0').digest().readUInt32BE();
  if ((Math.floor((word * 10001) / 2 ** 32) / 100).toFixed(2) === outcome) matched++;
}
console.log(JSON.stringify({ rounds: { matched } }));`;

const REPORT_USAGE = `process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));`;
const BATCH = 10_000;

function writeDice(path: string, rounds: number, roundsPerSeed: number, more = {}) {
  const salt = randomBytes(16).toString('hex');
  const row = (index) => ({
    ...diceRow(index % roundsPerSeed, salt + `${Math.floor(index / roundsPerSeed)}`.padStart(32, '0')),
    ...more,
  });
  const file = openSync(path, 'w');
  for (let from = 0; from < rounds; from += BATCH) {
    writeSync(file, jsonLines(many(Math.min(BATCH, rounds - from), (offset) => row(from + offset))));
  }
  closeSync(file);
}

export default {
  title: 'The command line, on dice rounds',
  async run() {
    const folder = mkdtempSync(join(tmpdir(), 'fair-witness-bench-'));
    const [dice, proof, loop, usage] = ['dice', 'proof', 'loop.cjs', 'usage.cjs'].map((name) => join(folder, name));
    writeFileSync(loop, BARE_LOOP);
    writeFileSync(usage, REPORT_USAGE);

    const measure = (work: string, rounds: number, args: string[], output?: string) => {
      const stdout = output ? openSync(output, 'w') : 'pipe';
      const run = spawnSync(process.execPath, ['-r', usage, ...args], {
        stdio: ['ignore', stdout, 'pipe'],
        maxBuffer: 2 ** 28,
      });
      const checked = stdout === 'pipe' ? JSON.parse(`${run.stdout}`).rounds.matched : rounds;
      if (stdout !== 'pipe') closeSync(stdout);
      if (run.status !== 0 || checked !== rounds) throw new Error(`${work} failed: ${run.stderr}`);
      const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(`${run.stderr}`);
      const seconds = figure((userCPUTime + systemCPUTime) / 1e6);
      return { Work: work, Rounds: figure(rounds), 'CPU seconds': seconds, 'Peak MB': figure(maxRSS / 1024) };
    };
    const verifyDice = (work: string, rounds: number, roundsPerSeed = rounds, more = {}) => {
      writeDice(dice, rounds, roundsPerSeed, more);
      return measure(work, rounds, [BUILT_COMMAND, 'verify', dice, '--json']);
    };

    try {
      return [
        verifyDice('verify', 1),
        verifyDice('verify', 500_000),
        measure('A bare loop: JSON.parse and createHmac', 500_000, [loop, dice]),
        verifyDice('verify', 5_000_000),
        verifyDice('verify, a new seed on every line', 500_000, 1),
        verifyDice('verify, no scheme named', 500_000, 500_000, { scheme: undefined }),
        verifyDice('verify, no scheme named, a new seed on every line', 100_000, 1, { scheme: undefined }),
        verifyDice('verify', 1_000_000),
        measure('export as a proof', 1_000_000, [BUILT_COMMAND, 'export', dice], proof),
        measure('verify that proof', 1_000_000, [BUILT_COMMAND, 'verify', proof, '--json']),
      ];
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
} satisfies Section;
