import type { Audit } from '../../model/audit';
import type { FindingCode } from '../../model/findings';
import { alertOf } from './alerts';
import { whereToReveal } from './reveal';
import { roundCount } from './verdicts';

const OPEN_THE_DIALOG = 'Before your next game, open the site’s fairness dialog, so that its values are seen first.';
const PLAYED_ELSEWHERE =
  'If you also played on another device, that explains it. If not, ask the site about the missing rounds.';
const FRESH_SEED = 'Before your next game, set a fresh client seed, so that the site cannot foresee it.';
const PLAY_ON = 'Play on. Later games here can be Verified.';

const STEPS: Partial<Record<FindingCode, string>> = {
  'no-commitment': OPEN_THE_DIALOG,
  'no-client-seed': OPEN_THE_DIALOG,
  'commitment-not-witnessed': OPEN_THE_DIALOG,
  'client-seed-not-witnessed': FRESH_SEED,
  'client-seed-predictable': FRESH_SEED,
  'no-outcome': 'Open this game in the site’s history, so that its results are seen.',
  'nonce-gap': PLAYED_ELSEWHERE,
  'round-unanswered': 'Open the site’s bet history, and look up the bet that got no result.',
  'scheme-unknown': 'Play a few more games. They may show how this site deals, and this one is then checked again.',
  'scheme-inferred': PLAY_ON,
  'field-pointed': PLAY_ON,
};

/** The one thing that a player should do about a game. */
export function nextStep(audit: Audit, operator: string | undefined): string {
  const { verdict, findings } = audit;
  if (verdict === 'mismatch') return 'Send the proof to the site’s support.';
  if (alertOf(audit)) return 'If nothing that you did explains it, export the proof and ask the site’s support.';
  if (verdict === 'waiting' && audit.lines.ownSeed === 'waiting') return 'Set a fresh client seed, then play.';
  if (verdict === 'waiting')
    return roundCount(audit) === 0
      ? `Play, then have the server seed revealed. ${whereToReveal(operator)}`
      : `Have the server seed revealed. ${whereToReveal(operator)}`;
  const step = findings.flatMap(({ code, reason }) => (reason === 'imported' ? [] : (STEPS[code] ?? [])))[0];
  return (
    step ??
    (verdict === 'incomplete'
      ? 'Read below what could not be checked.'
      : 'Nothing. Keep Fair Witness on while you play.')
  );
}
