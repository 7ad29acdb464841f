// How a found rule travels: in a proof, a recipe file, a profile, a report and a backup.
import { spawnSync } from 'node:child_process';
import { describe, expect, test, vi } from 'vitest';
import { audit, examine } from '../../../core/examine';
import { readBackup, writeBackup } from '../../../core/exports/backup';
import { writeCsv } from '../../../core/exports/csv';
import { RuleFinder } from '../../../core/exports/pooling';
import { profileOf } from '../../../core/exports/profile';
import { writeProof } from '../../../core/exports/proof';
import { readInput } from '../../../core/exports/read';
import { reportItems } from '../../../core/exports/report-items';
import { SharedProfile } from '../../../core/model/site-profile';
import { commandsOf } from '../../../core/ui/report/commands';
import { renderReport } from '../../../core/ui/report/report';
import { ticketText } from '../../../core/ui/report/ticket';
import { record, verifyTexts } from '../../harness/recorder';
import { shifted } from '../../sites/unpublished-rules';
import { UnknownDice } from '../play/unknown-dice';
import { jsonLines, many, verify } from './samples';
import { altered, dice, digest, hex, hmac, otherDice, rocket, roundsOf } from './unnamed-rules';

const NO_SEARCH = { search: false };
const found = (rows) => new RuleFinder({ rarest: 4 }).withRules(readInput(jsonLines(rows)).series);
const reasons = ({ findings }) => findings.map(({ reason }) => reason);
const LINES = roundsOf(dice, { series: 12, each: 1 });
const SERIES = found(LINES);
const [RECIPE] = SERIES[0].recipes;

describe('a proof', () => {
  test('carries the rule, says that it was found, and starts no search', async () => {
    const onProgress = vi.fn();
    const result = await verify(writeProof(SERIES), { onProgress });
    expect(result).toMatchObject({ verdict: 'reproduced', rules: [{ state: 'carried', recipe: RECIPE, rounds: 12 }] });
    const bare = writeProof(readInput(jsonLines(LINES)).series);
    expect((await verify(bare, { onProgress, rarest: 4 })).verdict).toBe('incomplete');
    expect(onProgress).not.toHaveBeenCalled();
  });

  test('of the altered line alone is still a mismatch', async () => {
    expect((await verify(writeProof([found(altered(LINES, 4))[3]]))).verdict).toBe('mismatch');
  });

  test('of one roll does not pass on its exporter’s word, however often it is repeated', async () => {
    const result = await verify(writeProof(many(20, () => SERIES[0])));
    expect(result.verdict).toBe('incomplete');
    expect(reasons(result)).toContain('rule-unearned');
  });

  test('keeps a series with a rule of its own from passing', async () => {
    const rows = [...roundsOf(dice, { series: 4 }), ...roundsOf(otherDice, { name: 'other' })];
    expect(reasons(await verify(writeProof(found(rows).slice(-1))))).toContain('rule-apart');
  });
});

describe('a rule that was made to fit its rounds', () => {
  const base = {
    id: 'found/000000000000',
    commitment: RECIPE.commitment,
    hash: 'sha256',
    key: '{server}',
    draw: 'mod',
  };
  const draw = (message, range) => (s, c, n) => hex(hmac('sha256', s, `${c}-${n}${message}`), 8) % range;

  /** Names each draw that occurs after the result that is wanted of it. */
  function byNames() {
    const draws = [...new Map(roundsOf(draw('', 500), { each: 30 }).map((row) => [row.outcome, row])).values()];
    const rows = draws.map((row, at) => ({ ...row, outcome: `loss ${at}` }));
    const names = many(
      500,
      (value) => rows[draws.findIndex(({ outcome }) => outcome === value)]?.outcome ?? `win ${value}`,
    );
    return [{ message: '{client}-{nonce}', arrangement: { kind: 'number', range: 500, names } }, rows];
  }
  /** As if its text had been tried until five rolls came out right. */
  const byText = () => [
    { message: '{client}-{nonce}-kq3zr81xwpa7', arrangement: { kind: 'number', range: 10_000 } },
    roundsOf(draw('-kq3zr81xwpa7', 10_000), { each: 5 }),
  ];
  const withoutClient = () => [
    { message: '{nonce}', arrangement: { kind: 'number', range: 10_000 } },
    roundsOf((s, _, n) => hex(hmac('sha256', s, `${n}`), 8) % 10_000, { each: 30 }),
  ];

  describe.each([byNames, byText, withoutClient])('%o', (make) => {
    const [rule, rows] = make();
    const recipe = { ...base, ...rule, searchBits: 0 };
    const named = rows.map((row) => ({ ...row, scheme: recipe.id }));

    test('does give them, as a recipe of the user’s own', async () => {
      const recipes = [{ ...recipe, id: 'own/mine' }];
      expect((await verify(jsonLines(rows), { recipes, ...NO_SEARCH })).verdict).toBe('reproduced');
    });

    test('does not pass from a recipe file', async () => {
      for (const lines of [rows, named])
        expect((await verify([JSON.stringify(recipe), jsonLines(lines)], NO_SEARCH)).verdict).toBe('incomplete');
    });

    test('does not pass from a proof', async () => {
      const [series] = readInput(jsonLines(rows)).series;
      const known = [
        {
          topic: 'rule',
          subject: { shape: 'number' },
          rules: [{ scheme: recipe.id }],
          tellings: [],
          bits: 99,
          since: 0,
        },
      ];
      const events = series.events.map((event) => (event.kind === 'round' ? { ...event, scheme: recipe.id } : event));
      for (const claim of [{}, { known }, { events }]) {
        const result = await verify(writeProof([{ ...series, recipes: [recipe], ...claim }]));
        expect(result).toMatchObject({ verdict: 'incomplete', problems: [] });
      }
    });
  });
});

describe('a recipe file of a found rule', () => {
  test('spares the search', async () => {
    const rows = roundsOf(dice, { each: 4, name: 'receiver' });
    expect((await verify(jsonLines(rows), NO_SEARCH)).verdict).toBe('incomplete');
    expect((await verify([JSON.stringify(RECIPE), jsonLines(rows)], NO_SEARCH)).verdict).toBe('reproduced');
  });

  test('does not convict with a cap that the site does not have', async () => {
    const rows = roundsOf(rocket, { each: 200 });
    const [recipe] = found(rows)[0].recipes;
    const capped = { ...recipe, arrangement: { ...recipe.arrangement, most: 20 } };
    expect(rows.some(({ outcome }) => Number(outcome) > 20)).toBe(true);
    expect((await verify([JSON.stringify(capped), jsonLines(rows)], NO_SEARCH)).verdict).toBe('reproduced');
  });
});

test('our CSV of found rounds reads back with their verdict', async () => {
  expect((await verify(writeCsv(SERIES), { rarest: 4 })).verdict).toBe('reproduced');
  expect((await verify(writeCsv(found(altered(LINES, 4))), { rarest: 4 })).verdict).not.toBe('reproduced');
});

test('the report and the ticket state the rule, and no digest for a name', async () => {
  const [series] = SERIES;
  for (const text of [ticketText(series, examine(series)), renderReport(await reportItems([series]))]) {
    expect(text).toContain('HMAC-SHA256 of clientSeed-nonce');
    expect(text).not.toContain(RECIPE.id);
  }
});

test.each([
  [{ hash: 'sha3-256', key: '{server}', message: '{client}:{nonce}' }, (s, c, n) => hmac('sha3-256', s, `${c}:${n}`)],
  [{ hash: 'md5', message: '{server}{client}{nonce}' }, (s, c, n) => digest('md5', `${s}${c}${n}`)],
])('the report’s commands redo %o', async (mixing, digestOf) => {
  const arrangement = { kind: 'number', range: 1000 };
  const recipes = [{ id: 'own/x', commitment: RECIPE.commitment, ...mixing, draw: 'mod', arrangement }];
  const rows = roundsOf((...inputs) => hex(digestOf(...inputs), 8) % 1000, { each: 1 });
  const [item] = await reportItems(readInput(jsonLines(rows), { recipes }).series);
  const { shell, prints } = commandsOf(item)[1];
  expect(prints).toBe(digestOf(rows[0].serverSeed, rows[0].clientSeed, 1));
  expect(spawnSync('sh', ['-c', shell], { encoding: 'utf8' }).stdout).toContain(prints);
});

describe('a rule that was found in play', () => {
  async function played() {
    const site = new UnknownDice();
    const recorder = record(site.browser);
    site.page = site.browser.open(1, '/');
    await site.play();
    await site.play(3);
    await site.play(3, { 1: shifted });
    return { site, recorder };
  }

  test('is found in a recording too, and stands in each game’s proof', async () => {
    const { site, recorder } = await played();
    const result = await verifyTexts(recorder.text());
    expect(result.series.map(({ verdict }) => verdict)).toEqual(['reproduced', 'reproduced', 'mismatch']);
    expect(result.rules).toMatchObject([{ state: 'found', recipe: { arrangement: { kind: 'number' } } }]);
    expect((await verify(recorder.text(), NO_SEARCH)).verdict).toBe('incomplete');

    const proofs = await Promise.all((await site.browser.series()).map((each) => verify(writeProof([each]))));
    expect(proofs.map(({ verdict }) => verdict)).toEqual(['reproduced', 'reproduced', 'mismatch']);
    expect(proofs[1].series[0].exporter.verdict).toBe('verified');
  });

  test('stays with its games in a backup', async () => {
    const { site } = await played();
    const verdicts = [];
    for await (const item of readBackup(writeBackup(await site.browser.series(), {})))
      if ('series' in item) verdicts.push(audit(item.series).verdict);
    expect(verdicts).toEqual(['reproduced', 'reproduced', 'mismatch']);
  });

  test('goes in the site’s profile, and spares its receiver the search', async () => {
    const { site } = await played();
    const shared = JSON.stringify(profileOf({ ...(await site.browser.knowledge()), places: {} }, []));
    const receiver = new UnknownDice();
    receiver.browser.search = undefined;
    const profile = SharedProfile.parse(JSON.parse(shared));
    await receiver.browser.command({ type: 'import-profile', origin: receiver.browser.origin, profile });
    await receiver.play(5);
    await receiver.play(3);
    await receiver.play(3, { 1: shifted });
    expect(await receiver.verdicts()).toEqual(['reproduced', 'verified', 'mismatch']);
  });
});
