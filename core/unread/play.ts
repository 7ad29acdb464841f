import type { Statement } from '../model/reading';
import type { PageMessage } from '../model/recent-page';
import { cuesOf } from '../read/general/cues';
import { endpointOf } from '../read/traffic/intent';

/** So many like requests that nothing explains are taken for play. */
const REPEATED = 3;

export function repeatedVerbs(messages: readonly PageMessage[]): Set<string> {
  const moves = messages.flatMap(({ direction, request }) => (direction === 'sent' && request) || []);
  const verbs = moves.filter(({ intent }) => intent === undefined || intent === 'play').map(({ verb }) => verb);
  return new Set(verbs.filter((verb) => verbs.filter((other) => other === verb).length >= REPEATED));
}

/** A count alone says nothing of a game, since a login has a `nonce` too. */
const tellsOfGame = (statement: Statement): boolean =>
  Object.entries(statement).some(([key, value]) => value !== undefined && key !== 'counter') && !statement.foreign;

/** The messages of a game: those that told of one, the player's moves and their answers, and those of a fairness endpoint. */
export function gameMessages(messages: readonly PageMessage[]): Set<PageMessage> {
  const repeated = repeatedVerbs(messages);
  const found = new Set<PageMessage>();
  let isAwaited = false;
  for (const message of messages) {
    const { direction, transport, url, request, answers, statements } = message;
    const cues = cuesOf(transport === 'http' ? endpointOf(url).join(' ') : '');
    const isMove =
      request !== undefined && (request.intent === 'bet' || request.intent === 'play' || repeated.has(request.verb));
    if (direction === 'sent' && request?.intent !== 'query') isAwaited = isMove;
    const isPlay = isMove || (isAwaited && answers.length > 0) || cues.fair;
    if (statements.some(tellsOfGame) || (isPlay && !cues.private && !cues.vault && !cues.money)) found.add(message);
  }
  return found;
}
