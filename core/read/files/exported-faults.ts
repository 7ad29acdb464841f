import { FINDING_LEVELS, FindingCode } from '../../model/findings';

/** A game that was only waiting may pass once its seed is given. */
const MAY_PASS = /^\s*(?:verified|reproduced|waiting|)\s*$/i;

/** From the `verdict` and `findings` cells of our own CSV: why the game did not pass, or nothing if it may. */
export function exportedFaults(verdict = '', findings = ''): FindingCode[] | undefined {
  const words = new Set(findings.split(' '));
  const faults = FindingCode.options.filter(
    (code) => words.has(code) && ['mismatch', 'incomplete'].includes(FINDING_LEVELS[code]),
  );
  return faults.length > 0 || !MAY_PASS.test(verdict)
    ? faults.filter((code) => code !== 'export-not-passed')
    : undefined;
}
