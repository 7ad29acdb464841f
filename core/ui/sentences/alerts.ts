import type { Audit } from '../../model/audit';
import type { Finding } from '../../model/findings';

export const ALERT_MEANING = 'With an alert, something did differ, but an honest cause is still possible.';

/** The alert that speaks for an audit. A mismatch speaks for itself. */
export function alertOf({ verdict, findings }: Pick<Audit, 'verdict' | 'findings'>): Finding | undefined {
  return verdict === 'mismatch' ? undefined : findings.find(({ alert }) => alert);
}

/** What was seen, and the honest cause that is left. Keyed by a finding's code, or by its code and reason. */
const DOUBTS: ReadonlyMap<string, readonly [seen: string, cause: string]> = new Map([
  [
    'layout-differs',
    ['The cards dealt are not where this game’s earlier deals put them in the deck.', 'Another way of dealing'],
  ],
  [
    'layout-differs later-card',
    [
      'The opening deal is right, but a card drawn later is not the one expected.',
      'A reshuffle or another order of drawing',
    ],
  ],
  [
    'seed-unexplained',
    ['The site gave a seed for another hash than the one it had committed to.', 'A rotation on another device'],
  ],
  ['seed-unexplained chain', ['A link of the hash chain does not lead to the one before it.', 'A renewed chain']],
  [
    'seed-unexplained commitment-rule',
    ['The revealed seed does not open the commitment by any known rule.', 'A way of hashing that is not known here'],
  ],
  [
    'nonce-gap',
    ['The result is not the first that its seed gives, although each seed serves one bet.', 'Play on another device'],
  ],
  ['commitment-changed', ['The commitment changed before the game had ended.', 'A new game under the same id']],
  [
    'commitment-changed promised-next',
    ['The seed in play does not have the hash that was promised for it.', 'A rotation or a bet on another device'],
  ],
  [
    'client-seed-changed',
    [
      'The client seed that was used is not the one that was set here.',
      'A change on another device, or another player’s seed at a shared table,',
    ],
  ],
  [
    'nonce-reused',
    ['More than one round was played on one nonce.', 'A retried request, or several bets on one round,'],
  ],
  ['nonce-reused same-answer', ['Two bets got the very same answer on one nonce.', 'A retried request']],
  [
    'terms-changed',
    [
      'An answer’s game, range, deck size, number of mines or nonce is not the one that was asked for, announced or used so far.',
      'A change of game or settings that was not seen here',
    ],
  ],
]);

export function doubtOf({ code, reason }: Finding): { seen: string; cause: string } | undefined {
  const doubt = DOUBTS.get(`${code} ${reason}`) ?? DOUBTS.get(code);
  return doubt && { seen: doubt[0], cause: `${doubt[1]} would explain it.` };
}
