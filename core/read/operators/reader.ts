import { parseQuery } from '../../decode/body';
import type { Intent, Request, StatedRound, Statement } from '../../model/reading';
import type { ReplyRule, RequestRule, Says, Shape, Traffic } from '../../model/traffic-rules';
import type { Observation, ProfileReader, SentRequest } from '../profile';
import { Recent } from '../recent';
import { followMoves, type Move, moveIn, type Table } from './blackjack';
import { gameName, gameOf, readResult, termsOf } from './games';
import { type Context, find, hasAll } from './paths';
import { match, nameOf, select } from './patterns';
import { at, count, hash, id, revealed, text, unwrap } from './wire';

/** A request as the profile understands it. */
interface Asking {
  readonly name: string;
  readonly rule?: RequestRule;
  readonly move?: Move;
  readonly context: Context;
}

function readValues(says: Says, value: unknown, context: Context): Statement {
  const get = (path: string | undefined): unknown => find(path, value, context);
  return {
    game: revealed(get(says.game))?.toLowerCase(),
    gameId: id(get(says.gameId)),
    tableId: id(get(says.tableId)),
    scheme: revealed(get(says.scheme)),
    commitment: hash(get(says.commitment)),
    nextCommitment: hash(get(says.nextCommitment)),
    counter: count(get(says.counter)),
    clientSeed: text(get(says.clientSeed)),
    serverSeed: revealed(get(says.serverSeed)),
  };
}

/** The objects of a reply that have this shape, each with what its paths may name. */
function objectsLike({ to, at = [''], has }: Shape, reply: unknown, asking?: Asking): [object, Context][] {
  const named = to ? asking && match(to, asking.name) : {};
  if (!named) return [];
  return at
    .flatMap((path) => select(reply, path.split('.')))
    .map(([value, keys]): [object, Context] => [
      value,
      { ...asking?.context, game: undefined, ...named, ...keys, reply },
    ])
    .filter(([value, context]) => hasAll(has, value, context));
}

/** Reads one document's messages as a profile describes them. */
export class OperatorReader implements ProfileReader {
  recognised: boolean;
  private readonly tickets = new Recent<unknown, SentRequest>(100);
  private readonly moves = followMoves();
  /** The hashes that have been the user's own pairs', each game's latest pair, and the hash that each bet named. */
  private readonly ownHashes = new Recent<unknown, true>(1000);
  private readonly pairs = new Recent<string | undefined, Statement>(100);
  private readonly receipts = new Recent<unknown, string>(1000);

  constructor(private readonly traffic: Traffic) {
    this.recognised = !traffic.signs;
  }

  intent(observation: Observation): Intent | undefined {
    return this.understand(observation)?.rule?.intent;
  }

  terms(observation: Observation): Request['terms'] {
    const context = this.understand(observation)?.context;
    const game = gameOf(this.traffic, context?.game);
    return game && termsOf(game, context?.request);
  }

  read(observation: Observation): Statement[] | undefined {
    const { direction, transport, body } = observation;
    const ticket = id(find(this.traffic.ticket, body));
    if (direction === 'sent' && ticket) this.tickets.set(ticket, observation);
    if (direction === 'sent') return this.readRequest(observation);
    const request = observation.request ?? this.tickets.get(ticket);
    this.tickets.delete(ticket);
    if (transport === 'http' && !(request && this.understand(request))) return undefined;
    return this.readReply(unwrap(body), request, transport !== 'http');
  }

  /** Undefined where nothing in the reply is the profile's to read. */
  readReply(reply: unknown, request?: SentRequest, pushed = false): Statement[] | undefined {
    const { addresses, signs, replies } = this.traffic;
    let asking = request && this.understand(request);
    const isAddressed = asking !== undefined || !pushed || !addresses;
    if (!this.recognised && isAddressed && signs?.replies.some((sign) => objectsLike(sign, reply, asking).length > 0)) {
      this.recognised = true;
      asking = request && this.understand(request);
    }
    const read = new Map<object, Statement[]>();
    for (const rule of replies) {
      if (!(rule.pushed ? pushed : isAddressed) || !(this.recognised || rule.always)) continue;
      for (const [value, context] of objectsLike(rule, reply, asking)) {
        const statements = !read.has(value) && this.apply(rule, value, context, asking?.move);
        if (statements) read.set(value, statements);
      }
    }
    return read.size > 0 ? [...read.values()].flat() : undefined;
  }

  /** Undefined for a request to another address. */
  private understand(sent: SentRequest): Asking | undefined {
    const { addresses, signs, requests } = this.traffic;
    const name = nameOf(sent);
    if (addresses && !addresses.some((address) => name.includes(address))) return undefined;
    const isAsked = (word: string): boolean =>
      ['query', 'operationName'].some((key) => text(at(sent.body, key))?.includes(word));
    this.recognised ||= signs?.graphql?.some(isAsked) === true;
    // A GraphQL request holds its arguments in `variables`.
    const request = at(sent.body, 'variables') ?? sent.body;
    const query = sent.url.includes('?') ? parseQuery(sent.url.replace(/^[^?]*/, '')) : undefined;
    for (const rule of this.recognised ? requests : []) {
      const captured = hasAll(rule.has, request) && match(rule.names, name);
      if (!captured) continue;
      const move = rule.blackjack && (rule.intent === 'bet' ? 'deal' : moveIn(name));
      return { name, rule, move, context: { ...captured, request, query } };
    }
    return { name, context: { request, query } };
  }

  private readRequest(observation: Observation): Statement[] | undefined {
    const { rule, move, context } = this.understand(observation) ?? {};
    if (move) this.moves.sent();
    const chosen = rule && readValues(rule, context?.request, {});
    if (chosen?.clientSeed !== undefined) return [chosen];
    return rule?.silent && [];
  }

  /** Undefined where the object lacks what the rule needs of it. */
  private apply(rule: ReplyRule, value: object, context: Context, move?: Move): Statement[] | undefined {
    const said = readValues(rule.says ?? {}, value, context);
    const seed = readValues(rule.reveals ?? {}, value, context);
    const receipt = id(find(rule.receipt, value, context));
    if (receipt && said.commitment) this.receipts.set(receipt, said.commitment);
    seed.commitment ??= this.receipts.get(receipt);
    const seeds: Statement[] = seed.serverSeed ? [{ ...seed, recap: true }] : [];
    if (rule.past === 'anyones' && !this.ownHashes.has(seed.commitment))
      return seeds.map((statement) => ({ ...statement, foreign: true }));
    if (!rule.round && !rule.says) return seeds;
    // Only a round in play can do without its hash.
    if (rule.says?.commitment && !said.commitment && (rule.past || !rule.round))
      return seeds.length > 0 ? seeds : undefined;
    if (!rule.round) return [...seeds, ...this.followPair(said, find(rule.oldSeed, value)), said];

    const round = this.readRound(rule.round, value, context, move);
    if (!round) return undefined;
    if (!rule.past) return [{ ...said, rounds: [round] }];
    // A summary without the result would only blank the round that it repeats.
    const rounds = round.outcome === undefined && round.id !== undefined ? [] : [round];
    return [{ ...said, rounds, recap: true }, ...seeds];
  }

  /**
   * The old seed in a rotation's reply is named as the last pair's only if the new hash is the one which that pair
   * promised, for otherwise another device may have rotated in between.
   */
  private followPair(pair: Statement, oldSeed: unknown): Statement[] {
    const last = this.pairs.get(pair.game);
    this.pairs.set(pair.game, pair);
    this.ownHashes.set(pair.commitment, true);
    const commitment = last?.nextCommitment === pair.commitment ? last?.commitment : undefined;
    const serverSeed = revealed(oldSeed);
    return serverSeed ? [{ commitment, serverSeed, recap: true }] : [];
  }

  /** A game that the profile does not describe is still a round, for it uses up a nonce. */
  private readRound(
    paths: NonNullable<ReplyRule['round']>,
    value: object,
    context: Context,
    move?: Move,
  ): StatedRound | undefined {
    const get = (path: string | undefined): unknown => find(path, value, context);
    const [name, ownId] = [get(paths.game), id(get(paths.id))];
    if (paths.id && !ownId) return undefined;
    const roundId = this.traffic.idsByGame ? `${gameName(name)} ${ownId}` : ownId;
    const inPlay = get(paths.open) !== undefined;
    const withMoves = move && roundId ? (table: Table) => this.moves.answered(roundId, move, table) : undefined;
    const game = gameOf(this.traffic, name);
    return {
      id: roundId,
      nonce: count(get(paths.nonce)),
      clientSeed: text(get(paths.clientSeed)),
      open: inPlay || undefined,
      ...(game && readResult(game, paths.result ? get(paths.result) : value, context, { inPlay, withMoves })),
    };
  }
}
