import { parseQuery } from '../../decode/body';
import type { Statement } from '../../model/reading';
import { type Facts, readMessage } from '../general';
import { type Cues, cuesOf, joinCues, NO_CUES } from '../general/cues';
import { compact } from '../general/statements';
import { parseText } from '../general/text';
import type { Observation } from '../profile';
import { Recent } from '../recent';
import { Deals } from './deals';
import { endpointOf, intentOf, mentionsOf, nameOf } from './intent';
import type { Journal } from './journal';
import type { Claim } from './profiles';
import type { Asked } from './requests';

const NO_FACTS: Facts = { statements: [], loose: [], overflow: false, ids: [] };

/** Only an HTTP endpoint describes its messages; a socket's address describes the connection. */
function cuesOfEndpoint({ transport, url }: Observation): Cues {
  if (transport === 'download') return { past: true, fair: true };
  if (transport !== 'http') return NO_CUES;
  const [last, both] = [endpointOf(url).at(-1) ?? '', endpointOf(url).join(' ')];
  // `/games/7/state` is not a game, and `/next` is no promise.
  return compact({ ...cuesOf(both), game: cuesOf(last).game, table: cuesOf(last).table, next: undefined });
}

/** A plain text reply is labelled lines, or else one value that its endpoint labels. */
function contentOf({ body, url }: Observation): unknown {
  if (typeof body !== 'string') return body;
  if (/^\s*</.test(body)) return undefined;
  return /^[^\s:]+\n?$/.test(body) ? { [endpointOf(url).at(-1) ?? '']: body.trimEnd() } : parseText(body);
}

/** Turns a document's observations into readings, with the general reader wherever no profile has spoken. */
export class Messages {
  private readonly deals = new Recent<string, Deals>(50);
  private game = '';

  constructor(private readonly journal: Journal) {}

  /** Returns the request, for its reply to be paired with. */
  sent(observation: Observation, claim: Claim): Asked {
    const { journal } = this;
    const { url, body, transport } = observation;
    const query =
      url.includes('?') && (transport === 'http' || body === undefined) && parseQuery(url.replace(/^[^?]*/, ''));
    const cues = joinCues(cuesOfEndpoint(observation), cuesOf(nameOf(body)));
    const value = query ? { ...query, data: contentOf(observation) } : contentOf(observation);
    const facts = this.factsOf(observation, claim, value, cuesOfEndpoint(observation));
    // Whoever sends a server seed is using the site's calculator, not playing.
    const checking = facts.statements.some(({ serverSeed }) => serverSeed !== undefined);
    const seeds = facts.statements.flatMap(({ clientSeed, commitment, gameId, tableId, game }) =>
      checking || clientSeed === undefined ? [] : compact({ clientSeed, commitment, gameId, tableId, game }),
    );
    const named = claim.intent ?? (claim.statements || checking ? undefined : intentOf(observation));
    const seedOnly = named === undefined && seeds.length > 0;
    const intent = seedOnly ? 'play' : named === 'none' ? undefined : named;
    const picked =
      intent && !seeds.length ? facts.statements.flatMap(({ commitment }) => (commitment ? { commitment } : [])) : [];
    const statements = claim.statements ?? [...seeds, ...picked];
    if (intent || statements.length || facts.loose.length) journal.catchUp();
    const asked: Asked = {
      ...journal.moment(),
      ...{ intent, seedOnly, inFlight: transport !== 'socket', mentions: [...facts.ids, ...mentionsOf(url)] },
      numbered: facts.number === undefined ? undefined : true,
      cues: checking ? { strangers: true } : cues,
    };
    journal.requests.add(asked);
    journal.write({ direction: 'sent', statements, loose: facts.loose, asked });
    return asked;
  }

  received(observation: Observation, claim: Claim, own?: Asked): void {
    const { journal } = this;
    // A request's name says what its reply is about, but not what the objects in it are.
    const { reveal, fresh, past, strangers, wager, challenge, fair, move } = own?.cues ?? NO_CUES;
    const asked = own && compact({ reveal, fresh, past, strangers, wager, challenge, fair, move });
    const cues = joinCues(cuesOfEndpoint(observation), asked ?? NO_CUES);
    const facts = this.factsOf(observation, claim, contentOf(observation), cues, own);
    if (facts.statements.length || claim.statements?.length) journal.catchUp();
    const statements = claim.statements ?? facts.statements.flatMap((statement) => this.sift(statement, facts));
    const answered = journal.requests.match(statements, own);
    for (const statement of claim.statements || !answered?.cues.fresh ? [] : statements) {
      if (statement.commitment && !statement.recap && !journal.memory.roleOf(statement.commitment))
        statement.fresh = true;
    }
    const mentions = own || !statements.length ? undefined : mentionsOf(observation.url);
    journal.write({ ...facts, direction: 'received', statements, asked: answered, mentions });
  }

  private factsOf(observation: Observation, claim: Claim, value: unknown, cues: Cues, own?: Asked): Facts {
    const { journal } = this;
    const { memory, places, requests } = journal;
    const { direction, transport, url } = observation;
    if (claim.statements?.length) [journal.operator, journal.profiled] = [claim.operator, true];
    if (claim.statements || transport === 'wallet' || value === undefined) return NO_FACTS;
    const source = `${direction === 'sent' ? '>' : '<'}${transport === 'http' ? (endpointOf(url).at(-1) ?? '') : ''}`;
    const arrival = own || transport === 'download' ? 'reply' : requests.playing ? 'awaited' : 'unasked';
    const facts = readMessage(value, { direction, cues, source, places, arrival, ...memory.known() }, memory.outcomes);
    memory.outcomes = facts.outcomes ?? memory.outcomes;
    return journal.profiled ? { ...facts, loose: [] } : facts;
  }

  /** Leaves out the rounds that are none: a hand in mid-play, or a score at a card table. */
  private sift(statement: Statement, facts: Facts): Statement[] {
    const { memory, profiled, operator } = this.journal;
    const { commitment, recap } = statement;
    this.game = recap ? this.game : (statement.gameId ?? statement.tableId ?? facts.ids[0] ?? this.game);
    if (commitment && !recap && memory.roleOf(commitment) !== 'commitment') this.deals.delete(this.game);
    const deals = this.deals.get(this.game) ?? new Deals();
    this.deals.set(this.game, deals);
    const rounds = statement.rounds?.filter((round) => {
      if (profiled) return false;
      if (!Array.isArray(round.outcome)) return round.params || !(memory.hasCards || operator === 'suited');
      const numbered = (round.nonce ?? round.hand) !== undefined;
      // A reveal may tell the decks again, and without their numbers they would count as further hands.
      if (!numbered && (recap || (statement.serverSeed && !memory.revealed)) && memory.decks.has(String(round.outcome)))
        return false;
      if (recap) return !round.partial || numbered;
      return !round.partial || deals.isOpening(round, facts.moved);
    });
    if (rounds?.length === statement.rounds?.length) return [statement];
    const rest = compact({ ...statement, rounds: rounds?.length ? rounds : undefined });
    return rest.rounds || (rest.commitment ?? rest.serverSeed ?? rest.clientSeed ?? rest.ended) ? [rest] : [];
  }
}
