import { describe, expect, test } from 'vitest';

const said = (browser, audit) => `${JSON.stringify(audit.findings)}\n${browser.log.join('\n')}\n`;
const passes = ['verified', 'reproduced'];

/** What may be asked of the last game of a browser. */
export const is = (verdict, code?) => async (browser, audit) => {
  expect(audit.verdict, said(browser, audit)).toBe(verdict);
  if (code) expect(audit.codes, said(browser, audit)).toContain(code);
  if (verdict === 'mismatch') expect((await browser.toolbar()).badge).not.toBe('');
  else expect(browser.accusations, said(browser, audit)).toEqual([]);
};

export function noPass(browser, audit) {
  expect(['mismatch', 'incomplete', 'waiting'], said(browser, audit)).toContain(audit.verdict);
}

export function notVerified(browser, audit) {
  expect(audit.verdict, said(browser, audit)).toBeDefined();
  expect(audit.verdict, said(browser, audit)).not.toBe('verified');
}

export async function alerted(browser, audit) {
  await is('incomplete')(browser, audit);
  expect(audit.findings, said(browser, audit)).toContainEqual(expect.objectContaining({ alert: true }));
  const { badge, title } = await browser.toolbar();
  expect(badge).not.toBe('');
  expect(title).not.toMatch(/nothing contradicts/i);
}

export const flagged = (browser, audit) => (audit.verdict === 'mismatch' ? is('mismatch') : alerted)(browser, audit);

export function notAccused(browser, audit) {
  expect(audit.verdict, said(browser, audit)).toBeDefined();
  expect(browser.accusations, said(browser, audit)).toEqual([]);
}

export function passed(browser, audit) {
  expect(passes, said(browser, audit)).toContain(audit.verdict);
  notAccused(browser, audit);
}

/**
 * One story told twice. `play(rigged)` gives the browser, and the game that its toolbar shows must meet `rigged` or
 * `honest`. Together they keep a check from being met by passing nothing, or by accusing nobody.
 */
export function twins(name, { rigged, honest = is('verified') }, play) {
  describe(name, () => {
    test.for([
      ['rigged', rigged],
      ['honest', honest],
    ])('%s', async ([kind, check]) => {
      const browser = await play(kind === 'rigged');
      await check(browser, await browser.shown());
    });
  });
}
