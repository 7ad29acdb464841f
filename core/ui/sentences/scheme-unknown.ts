import type { Finding } from '../../model/findings';
import { number } from './words';

/** Why a round could not be judged. None of these may read as an accusation. */
export function describeUnknownScheme(
  { reason, alert, count, round, nonce, isHand }: Finding,
  roundName: string,
): string {
  const others = count !== undefined && count > 1 ? ` and ${number(count - 1)} more` : '';
  const subject = round === undefined && nonce === undefined ? 'this game' : roundName + others;
  // These reasons name no honest cause of their own, and an alert must.
  const misread = alert ? ' The site’s messages may have been misread.' : '';
  switch (reason) {
    case 'too-few-bits':
      if (isHand)
        return `The cards of ${subject} agree with the seeds, but so few could do that by luck. More cards or hands will settle it.`;
      return `A rule agrees with ${subject}, but on too little to rule out luck. More rounds or games on this site will settle it.`;
    case 'partly-published':
      return `Only ${count === undefined ? 'some' : number(count)} of the deck’s cards could be checked: the site has not published the rest of this shuffle, and no candidate fits it.`;
    case 'commitment-rule':
      return 'The seed does not open the commitment by any known rule, and this site’s own rule is not known.';
    case 'reading-unconfirmed':
      return `The seeds give another result for ${subject}, but which value is which is not certain, so it may have been misread.`;
    case 'maybe-other-seed':
      return `The seeds give another result for ${subject}, but it may have been played under another seed pair.`;
    case 'no-nonce':
      return `No nonce is known for ${subject}, so it cannot be recomputed.${misread}`;
    case 'other-form':
      return `The result of ${subject} is not written as this scheme writes it. Give a roll or a multiplier with the scheme’s decimal places, a path as its steps, and a list in full.${misread}`;
    case 'bad-input':
      return `The scheme gives no result for ${subject}: a seed or a parameter is missing or has the wrong form.${misread}`;
    case 'near-miss':
      return `The result of ${subject} differs from the rule that fits only as a closely related rule would, such as in the last digit, by an instant bust, where a number is skipped or in when a dealer draws. The site may use such a rule.`;
    case 'partly-right':
      return `A rule gives many of these rounds, but not the result of ${subject}. The site’s rule may have a part that was not found.`;
    case 'maybe-other-game':
      return `A rule that has held on this site does not give the result of ${subject}, but this may be another game with a rule of its own.`;
    case 'rule-apart':
      return 'These rounds follow a rule of their own, and the rest of what looks like the same game follows another. They may be of another game or site, but a choice of rules is also a choice of results.';
    case 'rule-unearned':
      return 'The proof’s rule was found by its exporter, and its rounds are so few that the rule may have been made to fit them. A proof with more of the site’s games would settle it.';
    case 'lookalike':
      return `This site’s messages look like a known operator’s, whose rule does not give the result of ${subject}. That rule has not been seen to hold here, so the site may have one of its own.`;
    case 'slip':
      if (round === undefined && nonce === undefined)
        return 'The seed as given does not open the commitment, but one slip in the input would explain that.';
      return `The seeds as given do not give the result of ${subject}, but one slip in the input would explain the whole difference.`;
    case 'second-field':
      return `The result of ${subject} follows from the seeds, but another field of the answer tells it otherwise. That field may mean something else.`;
    case 'second-draw':
      return `The result of ${subject} follows from the seeds, but the answer holds a second number that looks drawn, and no rule is known for that one. It may be no part of the game.`;
    case 'picks':
      return `The board of ${subject} follows from the seeds, but what the site said of a tile that you opened does not fit it. The site may number its tiles in another way.`;
    case 'screen':
      return `The result of ${subject} follows from the seeds, but the screen showed another. The screen may have been misread, or have shown another round.`;
    default:
      return `No rule that is known, or that has been found so far, explains ${subject}. More rounds may show the site’s own rule, or a recipe can describe it.`;
  }
}
