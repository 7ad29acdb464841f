import type { Audit } from '../model/audit';
import type { FindingCode } from '../model/findings';
import type { PageMessage } from '../model/recent-page';
import type { Found, Survey } from '../model/survey';
import { candidatesFor } from './candidates';
import { repeatedVerbs } from './play';
import { tiedByHashing } from './tied';

function hasBets(messages: readonly PageMessage[]): boolean {
  const hasBet = messages.some(({ direction, request }) => direction === 'sent' && request?.intent === 'bet');
  return hasBet || repeatedVerbs(messages).size > 0;
}

/** What was read of a tab's game, if it has one, and what its page's messages offer for the rest. */
export function survey(messages: readonly PageMessage[], audit: Audit | undefined): Survey {
  const has = (code: FindingCode): boolean => audit?.findings.some((finding) => finding.code === code) ?? false;
  const { commitment, clientSeed, serverSeed } = audit ?? {};
  const known = [commitment, clientSeed, serverSeed].filter((text) => text !== undefined);
  const candidates = candidatesFor(messages, known);
  const rounds = Object.values(audit?.rounds ?? {}).some((count) => count > 0);

  // What was played before this game's hash says nothing of this game.
  const began = messages.findIndex(({ statements }) =>
    statements.some((each) => commitment && each.commitment === commitment),
  );
  const bets = rounds || hasBets(messages.slice(began + 1));
  const seeds = candidates(['serverSeed']);
  const seedIsThere =
    commitment === undefined
      ? seeds.some(({ proven }) => proven)
      : tiedByHashing(messages, known).hashes.has(commitment);
  // With no hash to open, a seed that was read is tied to no game.
  const hasSeed =
    serverSeed !== undefined ||
    (commitment === undefined &&
      messages.some(({ statements }) =>
        statements.some((each) => each.serverSeed && !each.foreign && !each.vagueSeed),
      ));
  const played = bets || has('no-outcome') || seedIsThere;
  const state = (isFound: boolean, isLate: boolean): Found => (isFound ? 'found' : isLate ? 'missing' : 'due');
  const needsNone = (code: FindingCode): boolean => serverSeed !== undefined && rounds && !has(code);
  return {
    hash: {
      found: state(commitment !== undefined || needsNone('no-commitment'), played),
      candidates: candidates(['commitment']),
    },
    clientSeed: {
      found: state(clientSeed !== undefined || needsNone('no-client-seed'), played),
      candidates: candidates(['clientSeed']),
    },
    bets: {
      found: state(bets, played),
      candidates: rounds && !has('scheme-unknown') ? [] : candidates(['nonce']),
    },
    results: { found: state(rounds && !has('no-outcome'), played), candidates: candidates(['draw', 'cards']) },
    seed: { found: state(hasSeed, seedIsThere || has('never-revealed')), candidates: seeds },
  };
}
