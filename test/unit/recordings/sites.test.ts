// Random sites are played live and recorded at once. The recording must say what the live record says.
import { expect, test } from 'vitest';
import { record, verifyTexts } from '../../harness/recorder';
import { siteOf } from '../../sites';
import { upTo } from '../../sites/random';
import { TRIALS } from '../../sites/trials';

const SITES = 6;

const hasRounds = ({ rounds }) => rounds.matched + rounds.mismatched + rounds.unchecked > 0;
const said = ({ commitment, verdict, rounds }) => ({ commitment, verdict, rounds });

async function playBoth(trial, number) {
  let [site, recorder] = [];
  function make(fixed) {
    // A recording is of one tab.
    site = siteOf(`${trial} ${number}`, { ...fixed, secondTab: false });
    recorder = record(site.browser);
    site.page = site.load();
    return site;
  }
  await TRIALS[trial]({ make, number, count: () => {} });
  return { live: await site.browser.audits(), recorded: await verifyTexts(recorder.text()) };
}

test.for(['honest', 'plain', 'one-change', 'cheat'])(
  '%s sites get their live verdicts, less Verified',
  { timeout: 600_000 },
  async (trial) => {
    for (const number of upTo(SITES)) {
      const { live, recorded } = await playBoth(trial, number);
      const expected = live
        .filter(hasRounds)
        .map((audit) => said({ ...audit, verdict: audit.verdict.replace('verified', 'reproduced') }));
      expect.soft(recorded.series.filter(hasRounds).map(said), `site ${number}`).toEqual(expected);
      if (trial === 'plain' && expected.every(({ verdict }) => verdict === 'reproduced'))
        expect.soft(recorded.verdict, `site ${number}`).toBe('reproduced');
      if (trial === 'one-change') expect.soft(recorded.verdict, `site ${number}`).not.toBe('reproduced');
    }
  },
);
