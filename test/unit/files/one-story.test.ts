import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { audit } from '../../../core/examine';
import { readInput } from '../../../core/exports/read';
import { VERDICTS } from '../../../core/model/verdict';
import { exportFile } from '../../../core/ui/actions/export-file';
import { describeFinding } from '../../../core/ui/sentences/findings';
import { verdictName } from '../../../core/ui/sentences/verdicts';
import { siteOf } from '../../sites';
import { CHEATS, gamesOf } from '../../sites/cheats';
import { capturedGame, codes, deckRow, many, swapped, verify } from './samples';

const FORMATS = ['proof', 'csv', 'html', 'ticket'];
const isPass = (verdict) => verdict === 'verified' || verdict === 'reproduced';
const plain = (html) =>
  html
    .replace(/<[^>]+>/g, '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&');

async function exportsOf(series) {
  const files = await Promise.all(FORMATS.map((format) => exportFile([series], format, [])));
  return Object.fromEntries(FORMATS.map((format, at) => [format, files[at].text]));
}

// The games that teach the site are the honest twins of the one that cheats.
test.each(Object.keys(CHEATS))('every export tells the story of %s, and of its honest twin', async (name) => {
  const { needs, play } = CHEATS[name];
  const site = siteOf(`story ${name}`, { game: gamesOf(name).at(-1), plain: true, ...needs });
  await site.teach();
  await play(site);
  for (const series of (await site.browser.series()).slice(-3)) {
    const [{ verdict, findings }, { proof, csv, html, ticket }] = [audit(series), await exportsOf(series)];
    const faults = findings.filter(({ level }) => level === 'mismatch' || level === 'incomplete');
    for (const text of [plain(html), ticket]) expect(text).toContain(verdictName(verdict));
    for (const fault of faults.slice(0, 3))
      for (const text of [plain(html), ticket]) expect(text).toContain(describeFinding(fault));
    const [row] = Papa.parse(csv, { header: true }).data;
    expect([row.verdict, ...row.findings.split(' ')]).toEqual(expect.arrayContaining([verdict, ...codes(faults)]));
    const fromProof = await verify(proof);
    expect(codes(fromProof.findings)).toEqual(expect.arrayContaining(codes(faults)));
    if (!isPass(verdict)) expect(VERDICTS.indexOf(fromProof.verdict)).toBeLessThanOrEqual(VERDICTS.indexOf(verdict));
    for (const text of [proof, csv, html, ticket]) {
      const after = await verify(text);
      expect(after.verdict).not.toBe('verified');
      if (!isPass(verdict)) expect(isPass(after.verdict), text).toBe(false);
      if (verdict !== 'mismatch') expect(after.verdict, text).not.toBe('mismatch');
    }
  }
});

test('a hand has the site’s own number in every export, however the file lists it', async () => {
  const rows = many(4, deckRow).reverse();
  rows[0].outcome = swapped(rows[0].outcome);
  const { csv, html, ticket } = await exportsOf(readInput(JSON.stringify(rows)).series[0]);
  for (const text of [plain(html), ticket]) expect(text).toContain('Hand 4 (nonce 3) does not follow');
  expect(plain(html)).toContain('Hand 4differs');
  expect(Papa.parse(csv, { header: true }).data[0]).toMatchObject({ siteNumber: '4', status: 'mismatched' });
});

test('a site’s control characters reach no export', async () => {
  const hidden = '\u001b[2J\u0000\u202e';
  const game = { ...capturedGame({ stacked: 1 }), origin: `https://a${hidden}.test`, game: hidden, gameId: hidden };
  const { csv, html, ticket } = await exportsOf(game);
  for (const text of [csv, html, ticket])
    expect([...hidden.replace('[2J', '')].filter((each) => text.includes(each))).toEqual([]);
});
