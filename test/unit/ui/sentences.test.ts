import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FINDING_LEVELS, finding, Reason, Slip } from '../../../core/model/findings';
import { VERDICTS } from '../../../core/model/verdict';
import { describeFinding, withoutSpoilers } from '../../../core/ui/sentences/findings';
import { describeHint, hintStrength } from '../../../core/ui/sentences/hints';
import { showInvisible } from '../../../core/ui/sentences/invisible';
import { describeKnown } from '../../../core/ui/sentences/known';
import { whereToReveal } from '../../../core/ui/sentences/reveal';
import { ago, formatUtc } from '../../../core/ui/sentences/time';
import { timelineOf } from '../../../core/ui/sentences/timeline';
import { TOOLBAR_OFF, toolbarTitle } from '../../../core/ui/sentences/toolbar';
import { plainLines, verdictSummary } from '../../../core/ui/sentences/verdicts';

const CODES = Object.keys(FINDING_LEVELS);
const VALUES = { round: 2, nonce: 7, count: 3, got: 'a', expected: 'b', scheme: 'stake/dice', positions: [''] };

const REASONS = {
  'commitment-changed': ['promised-next'],
  'version-changed': ['daily'],
  'client-seed-changed': ['daily'],
  'seed-not-secret': ['daily', 'single-player', 'challenge'],
  'client-seed-predictable': ['site-chose', 'known-before', 'other-player'],
  'no-client-seed': ['unconfirmed'],
  'nonce-reused': ['same-answer'],
  'commitment-not-witnessed': ['imported'],
  'scheme-unknown': [
    'no-fit',
    'too-few-bits',
    'rule-apart',
    'partly-right',
    'rule-unearned',
    'partly-published',
    'commitment-rule',
    'reading-unconfirmed',
    'maybe-other-seed',
    'no-nonce',
    'bad-input',
    'other-form',
    'near-miss',
    'maybe-other-game',
    'lookalike',
    'slip',
    'second-field',
    'second-draw',
    'picks',
    'screen',
  ],
  'outcome-mismatch': [undefined, 'later-card', 'second-field', 'picks', 'screen'],
  'layout-differs': ['later-card'],
  'seed-unexplained': [undefined, 'chain', 'commitment-rule'],
  'scheme-inferred': [undefined, 'first-nonce', 'seat', 'daily'],
};

const auditOf = (verdict, rest = {}) => ({
  verdict,
  lines: { witnessed: 'yes', seed: 'yes', rounds: 'yes' },
  rounds: { matched: 2, mismatched: 0, unchecked: 0 },
  findings: [],
  cardsSeen: 104,
  cardsCompared: 104,
  spoilers: false,
  learned: [],
  ...rest,
});

describe('findings', () => {
  test.each(CODES)('%s is a whole sentence, with or without its values, and judges no site', (code) => {
    for (const reason of [undefined, ...(REASONS[code] ?? [])]) {
      for (const values of [{}, VALUES]) {
        const text = describeFinding(finding(code, { reason, ...values }));
        expect(text).toMatch(/^[A-Z\d].{20,}\.$/);
        expect(text).not.toMatch(/undefined|NaN|\[object| {2}|\b(fair|safe|cheat\w*|rigged|scam)\b/);
      }
    }
  });

  test('no two codes share a sentence', () => {
    expect(new Set(CODES.map((code) => describeFinding(finding(code)))).size).toBe(CODES.length);
  });

  test('every reason has a sentence of its own', () => {
    expect(new Set(Object.values(REASONS).flat().filter(Boolean))).toEqual(new Set(Reason.options));
    for (const [code, listed] of Object.entries(REASONS)) {
      const reasons = listed.length > 1 ? listed : [undefined, ...listed];
      expect(new Set(reasons.map((reason) => describeFinding(finding(code, { reason })))).size).toBe(reasons.length);
    }
  });

  test.each([
    [
      { round: 1, nonce: 1, positions: ['1'], got: ['AS', 'QH'], expected: ['AS', '10C'] },
      'Round 2 (nonce 1) does not follow from the seeds. Card 2: got queen of hearts, should have been 10 of clubs.',
    ],
    [
      { round: 0, positions: ['player.0.1'], got: { player: [['2C', '3C']] }, expected: { player: [['2C']] } },
      'Round 1 does not follow from the seeds. Player hand 1 card 2: got 3 of clubs, should have been nothing.',
    ],
    [
      { round: 1233, nonce: 1234, positions: [''], got: '12.34', expected: '98.76' },
      'Round 1,234 (nonce 1234) does not follow from the seeds. Got 12.34, should have been 98.76.',
    ],
  ])('a mismatch names the round, the place and both values', (values, sentence) => {
    expect(describeFinding(finding('outcome-mismatch', values))).toBe(sentence);
  });

  test.each([
    [
      'outcome-mismatch',
      { expected: ['4C', '?'] },
      'The queen of hearts was dealt where the 4 of clubs should have come; the 2 of spades was dealt where another card should have come.',
    ],
    [
      'outcome-mismatch',
      { got: ['QH'], expected: ['4C'], reason: 'later-card' },
      'The queen of hearts was drawn where the 4 of clubs should have come.',
    ],
    [
      'layout-differs',
      { got: ['QH'], expected: ['4C'], reason: 'later-card' },
      'The queen of hearts was drawn where the 4 of clubs was expected.',
    ],
    ['layout-differs', { expected: undefined }, 'The hand was queen of hearts, 2 of spades.'],
    ['layout-differs', { expected: ['?', '?'] }, 'Out of place among the cards dealt: queen of hearts, 2 of spades.'],
  ])('%s names its stray cards, and the cards that were due unless that spoils the game', (code, values, sentence) => {
    const stray = finding(code, { round: 0, got: ['QH', '2S'], ...values });
    expect(describeFinding(stray)).toContain(sentence);
    expect(describeFinding(withoutSpoilers(stray))).not.toContain('4 of clubs');
  });

  test('a seed that opens nothing names the hashing that was assumed', () => {
    expect(describeFinding(finding('seed-mismatch', { scheme: 'sha256 text' }))).toContain(
      'taken to be the SHA-256 of the seed’s text',
    );
  });

  test('a refused bet shows what it would have given', () => {
    const refused = finding('bet-refused', { nonce: 3, missed: [{ nonce: 3, outcome: 17 }] });
    expect(describeFinding(refused)).toMatch(/^1 bet was refused \(nonce 3\).*nonce 3: 17\.$/);
  });

  test('a gap shows what it would have been, unless that would spoil a game in play', () => {
    const gap = finding('nonce-gap', { nonce: 4, count: 2, missed: [{ nonce: 4, outcome: '99.10' }] });
    expect(describeFinding(gap)).toMatch(/^2 rounds were not seen here \(nonces 4 to 5\).*nonce 4: 99\.10\.$/);
    expect(describeFinding(withoutSpoilers(gap))).not.toContain('99.10');
  });

  test('two seeds that look alike are told apart', () => {
    const text = describeFinding(finding('client-seed-changed', { expected: 'lucky', got: 'lucky\u200b' }));
    expect(text).toContain('It confirmed “lucky”. It used “lucky⟨zero-width space⟩”.');
  });
});

describe('hints', () => {
  test('every slip has a sentence of its own', () => {
    expect(new Set(Slip.options.map((slip) => describeHint({ slip, chance: 0 }))).size).toBe(Slip.options.length);
  });

  test.each([
    [1e-40, 'strong', 'less than once in a million'],
    [0.002, 'moderate', 'about once in 500'],
    [0.33, 'weak', 'about once in 3'],
    [0.9, 'weak', 'more often than not'],
  ])('a chance of %d is %s', (chance, strength, odds) => {
    const hint = { slip: 'nonce-off-by-one', chance };
    expect(hintStrength(hint)).toBe(strength);
    expect(describeHint(hint)).toContain(odds);
  });
});

describe('invisible characters', () => {
  test.each([
    ['two words', 'two words'],
    [' a  b ', '⟨space⟩a⟨space⟩⟨space⟩b⟨space⟩'],
    ['seed\r\n', 'seed⟨return⟩⟨newline⟩'],
    ['caf\u00e9 cafe\u0301', 'café cafe⟨U+0301⟩'],
    ['\u001b[2J\u202e', '⟨U+001B⟩[2J⟨U+202E⟩'],
    ['🂡', '🂡'],
  ])('%j', (text, shown) => expect(showInvisible(text)).toBe(shown));

  test('no control character gets through', () => {
    const clean = fc.property(fc.string({ unit: 'binary' }), (text) => !/\p{C}/u.test(showInvisible(text)));
    fc.assert(clean, { seed: 1 });
  });
});

describe('verdicts', () => {
  test.each(VERDICTS)('the tooltip starts with %s, whatever else it warns of', (verdict) => {
    const title = toolbarTitle(auditOf(verdict), { unseen: 2, storageFault: true });
    expect(title.toLowerCase().startsWith(verdict)).toBe(true);
    expect(title).toMatch(/not being saved.*\n2 games/);
  });

  test('a tab with no series has no verdict word in its tooltip', () => {
    expect(toolbarTitle(undefined, { unseen: 1, storageFault: true })).not.toMatch(new RegExp(VERDICTS.join('|'), 'i'));
  });

  test('a site that is off has no verdict in its tooltip, and still tells of games not looked at', () => {
    const title = toolbarTitle(TOOLBAR_OFF, { unseen: 1, storageFault: false });
    expect(title).toMatch(/^Fair Witness is off.*\n1 game/);
    expect(title).not.toMatch(new RegExp(VERDICTS.join('|'), 'i'));
  });

  test.each(VERDICTS)('%s says how many cards or rounds it covers, once there is a seed', (verdict) => {
    const cards = { cardsSeen: 14, cardsCompared: 11 };
    expect(verdictSummary(auditOf(verdict, { ...cards, serverSeed: 's' }))).toContain('covers 11 of 14 cards seen');
    expect(verdictSummary(auditOf(verdict, cards))).not.toContain('covers');
    const rounds = { matched: 9, mismatched: 0, unchecked: 3 };
    const summary = verdictSummary(auditOf(verdict, { cardsSeen: 0, cardsCompared: 0, serverSeed: 's', rounds }));
    expect(summary.includes('covers 9 of 12 rounds')).toBe(verdict !== 'mismatch');
  });

  const alertOf = (code, reason) => finding(code, { reason, level: 'incomplete', alert: true });

  test.each([
    ['layout-differs', undefined, /way of dealing/],
    ['layout-differs', 'later-card', /order of drawing/],
    ['seed-unexplained', undefined, /rotation on another device/],
    ['seed-unexplained', 'chain', /renewed chain/],
    ['seed-unexplained', 'commitment-rule', /way of hashing/],
    ['commitment-changed', undefined, /new game under the same id/],
    ['commitment-changed', 'promised-next', /rotation/],
    ['client-seed-changed', undefined, /another device.*shared table/],
    ['nonce-reused', undefined, /retried request/],
    ['terms-changed', undefined, /change of game/],
    ...REASONS['scheme-unknown'].map((reason) => [
      'scheme-unknown',
      reason,
      /may|would explain|luck|not published|not known/,
    ]),
  ])('an alert for %s (%s) gives the honest cause that is left', (code, reason, cause) => {
    const alert = alertOf(code, reason);
    const summary = verdictSummary(auditOf('incomplete', { findings: [finding('nonce-gap'), alert] }));
    expect(summary).toMatch(cause);
    expect(summary).not.toMatch(/nothing contradicts/i);
    expect(describeFinding(alert)).toMatch(cause);
  });

  test('a mismatch is not excused, by its own words or by an alert beside it', () => {
    const findings = [finding('commitment-changed'), alertOf('terms-changed')];
    expect(describeFinding(findings[0]) + verdictSummary(auditOf('mismatch', { findings }))).not.toContain('explain');
  });

  test('the three plain lines follow the audit', () => {
    const lines = { witnessed: 'no', seed: 'yes', rounds: 'no' };
    expect(plainLines(auditOf('mismatch', { lines })).map(({ text }) => text)).toEqual([
      'Commitment not seen before play',
      'Seed matches the commitment',
      'Cards do not match the seeds',
    ]);
  });

  test('a commitment is called saved only when it was', () => {
    const lines = { witnessed: 'no', seed: 'waiting', rounds: 'waiting' };
    expect(verdictSummary(auditOf('waiting', { commitment: 'ab' }))).toContain('saved');
    expect(verdictSummary(auditOf('waiting', { lines }))).not.toContain('saved');
  });
});

describe('the timeline', () => {
  const commitment = { kind: 'commitment', time: 1, hash: 'aa', via: 'network' };

  test('folds rounds, and the steps of one round, and ends with what is still to come', () => {
    const seeds = ['player', 'site'].map((by) => ({ kind: 'client-seed', time: 2, by, seed: 'mine' }));
    const rounds = ['a', 'a', 'b', undefined].map((id) => ({ kind: 'round', time: 3, id }));
    expect(timelineOf([commitment, ...seeds, ...rounds], 3)).toEqual([
      { text: 'Commitment saved', time: 1 },
      { text: 'Client seed sent', time: 2 },
      { text: 'Client seed confirmed', time: 2 },
      { text: '3 rounds played', time: 3 },
      { text: 'Seed to be revealed', time: 0, pending: true },
    ]);
  });

  test('stays short, and keeps both ends', () => {
    const play = Array.from({ length: 500 }, () => [{ kind: 'client-seed', by: 'player' }, { kind: 'round' }]).flat();
    const steps = timelineOf([commitment, ...play, { kind: 'reveal', via: 'network' }]).map(({ text }) => text);
    expect([steps.length, steps[0], steps[6], steps.at(-1)]).toEqual([
      13,
      'Commitment saved',
      '990 more steps',
      'Seed revealed',
    ]);
  });
});

test('each operator’s way to the reveal is named', () => {
  expect(whereToReveal('duel')).toContain('past bet');
  expect(whereToReveal('constructor')).toBe(whereToReveal(undefined));
});

test.each([
  [{ topic: 'commitment', hashing: 'sha256 text' }, 'Seeds open their commitments by SHA-256 of the seed’s text.'],
  [
    { topic: 'commitment', hashing: 'sha3-256 text {salt}:{seed}' },
    'Seeds open their commitments by SHA3-256 of the salt and the seed, joined by “:”.',
  ],
  [
    { topic: 'first-nonce', nonces: [1], bits: 12 },
    'The first round has nonce 1. More games must agree before this is settled.',
  ],
  [
    { topic: 'first-nonce', nonces: [0, 1] },
    'Games have begun at different nonces (0, 1), so none is taken as the first.',
  ],
  [
    {
      topic: 'rule',
      subject: { shape: 'number 37' },
      rules: [{ scheme: 'a' }, { scheme: 'b' }],
      tellings: [],
      contested: true,
    },
    'In this site’s games with 37 possible results, 2 rules fit every result so far: the rule “a”, the rule “b”. Some games followed another rule.',
  ],
  [
    {
      topic: 'layout',
      subject: { game: 'rummy', shape: 'hand 10' },
      layout: { way: 'round', piles: [[0], [1]], fromBack: true, stock: 'onward', zones: { hand: { draws: 3 } } },
    },
    'In rummy with 10 cards dealt, cards go one at a time to 2 seats, from the bottom of the deck. Later cards come from where the deal stopped.',
  ],
])('what is known of a site is told plainly: %#', (known, sentence) => {
  expect(describeKnown({ bits: 60, since: 1, ...known })).toBe(sentence);
});

test('odd times do no harm', () => {
  expect(formatUtc(Number.MAX_SAFE_INTEGER)).toBe('an impossible time');
  expect(ago(Date.UTC(2030, 5, 15, 12), Date.UTC(2020, 0, 1))).toMatch(/^2030-06-1\d$/);
});
