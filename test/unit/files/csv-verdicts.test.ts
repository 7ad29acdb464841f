import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { audit } from '../../../core/examine';
import { writeCsv } from '../../../core/exports/csv';
import { writeProof } from '../../../core/exports/proof';
import { readInput } from '../../../core/exports/read';
import { siteOf } from '../../sites';
import { CHEATS, gamesOf } from '../../sites/cheats';
import { capturedGame, SEED, verify } from './samples';

const isPass = ({ verdict }) => verdict === 'verified' || verdict === 'reproduced';
const honest = () => writeCsv([capturedGame()]);
const edited = (csv, cells) =>
  Papa.unparse(Papa.parse(csv, { header: true, skipEmptyLines: true }).data.map((row) => ({ ...row, ...cells })));

test.each(Object.keys(CHEATS))('%s reads back no better than it was, and with no new accusation', async (name) => {
  const { needs, play } = CHEATS[name];
  const site = siteOf(`csv ${name}`, { game: gamesOf(name)[0], plain: true, ...needs });
  await site.teach();
  await play(site);
  const all = await site.browser.series();
  expect(all.map(audit).some(({ verdict }) => verdict !== 'verified')).toBe(true);
  for (const series of all) {
    const [before, csv] = [audit(series), writeCsv([series])];
    const after = await verify(csv);
    if (before.verdict !== 'mismatch') expect(after.verdict).not.toBe('mismatch');
    if (isPass(before)) expect(after.findings.map(({ code }) => code)).not.toContain('export-not-passed');
    else expect(isPass(after)).toBe(false);
    if (['mismatch', 'incomplete'].includes(before.verdict) && after.problems.length === 0) {
      const { faults } = after.findings.find(({ code }) => code === 'export-not-passed');
      expect(faults).toContain(before.findings[0].code);
    }
  }
});

test.each([
  [{ verdict: 'mismatch', findings: 'nonce-reused scheme-biased <b>' }, ['nonce-reused']],
  [{ verdict: '', findings: 'terms-changed' }, ['terms-changed']],
  [{ verdict: 'rigged', findings: '' }, []],
])('the cells %j deny a pass and accuse nobody, through every further export', async (cells, faults) => {
  const csv = edited(honest(), cells);
  const { series } = readInput(csv);
  for (const text of [csv, writeCsv(series), writeProof(series)]) {
    const { verdict, findings } = await verify(text);
    expect(verdict).toBe('incomplete');
    expect(findings[0]).toMatchObject({ code: 'export-not-passed', level: 'incomplete', faults });
  }
});

test('a game that was waiting passes once its seed is filled in', async () => {
  const game = capturedGame();
  const csv = writeCsv([{ ...game, events: game.events.filter(({ kind }) => kind !== 'reveal') }]);
  expect((await verify(csv)).verdict).toBe('waiting');
  expect((await verify(edited(csv, { serverSeed: SEED }))).verdict).toBe('reproduced');
});

test('a CSV without those columns, and another’s with them, are judged by their rounds', async () => {
  const older = Papa.unparse(Papa.parse(honest(), { skipEmptyLines: true }).data.map((row) => row.slice(0, -2)));
  for (const csv of [older, edited(honest(), { exportedBy: '', verdict: 'mismatch' })])
    expect((await verify(csv)).verdict).toBe('reproduced');
});
