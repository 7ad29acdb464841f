import { parseQuery } from '../../decode/body';
import { isCard } from '../../model/cards';
import { narrowed } from '../../model/numbering';
import type { Picks } from '../../model/picks';
import type { Intent, StatedRound, Statement } from '../../model/reading';
import { readCards, splitList } from '../cards';
import { type Facts, readMessage, withRounds } from '../general';
import { type Cues, cuesOf, joinCues, NO_CUES } from '../general/cues';
import { compact } from '../general/statements';
import { parseText } from '../general/text';
import type { Observation } from '../profile';
import { Recent } from '../recent';
import { endpointOf, idsIn, intentOf, kindOf, mentionsOf, namesOf } from './intent';
import type { Journal } from './journal';
import { PageSettings, setsUp } from './page-settings';
import type { Claim } from './profiles';
import type { Asked } from './requests';
import { chosenIn } from './settings';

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
  const cards = body.length < 2000 ? splitList(body) : [];
  if (cards.length > 1 && readCards(cards)) return { cards };
  return /^[^\s:]+\n?$/.test(body) ? { [endpointOf(url).at(-1) ?? '']: body.trimEnd() } : parseText(body);
}

const siteOf = (url: string): string => (URL.parse(url)?.hostname ?? '').split('.').slice(-2).join('.');

/** `['1h', '4h', '1d']` are times, so until cards have been dealt, a zone must look like a deal. */
const isDealt = ({ outcome, cards, params }: StatedRound): boolean =>
  (Array.isArray(outcome) && (isCard(outcome[0]) || params?.deckSize !== undefined)) ||
  (cards?.zones.some(
    ({ name, role, piles }) =>
      role !== undefined ||
      /card/i.test(name) ||
      new Set(piles.flat().map((card) => card.at(-1))).size > 2 ||
      piles.flat().some((card) => /^[JQK]/.test(card)),
  ) ??
    false);

function withWhatWasAsked(round: StatedRound, asked: Asked | undefined): StatedRound {
  const isNamed = asked?.nonce !== undefined && asked.nonce === (round.params?.nonce ?? round.nonce);
  // A page that counts for itself sends the nonce with its client seed, and may get no echo.
  const counted = round.nonce === undefined && !round.params?.nonce && asked?.counted !== undefined;
  if (counted) return withWhatWasAsked({ ...round, nonce: asked.counted }, asked);
  const isAsked = asked?.outcomes || (Array.isArray(round.outcome) && asked?.counts?.includes(round.outcome.length));
  return { ...round, ...(isAsked && { termsAsked: true }), ...(isNamed && { nonceFixed: true }) };
}

/** socket.io's polling brings pushed events as the replies to a GET. */
const isPushed = ({ transport, body }: Observation, own: Asked | undefined): boolean =>
  own ? own.request.intent === 'query' && Array.isArray(body) && typeof body[0] === 'string' : transport !== 'download';

/** Several rolls that the page only looked up are past ones, whatever their list is called. */
function asHistory(statements: Statement[]): Statement[] {
  const rollsIn = ({ rounds = [] }: Statement): number =>
    rounds.filter(({ outcome }) => outcome !== undefined && typeof outcome !== 'object').length;
  if (statements.reduce((sum, statement) => sum + rollsIn(statement), 0) < 2) return statements;
  return statements.flatMap((statement): Statement[] => {
    if (rollsIn(statement) === 0 || statement.recap) return [statement];
    const { rounds, ...rest } = statement;
    // The hash above the list may well be the one in play.
    const isHeading = rollsIn(statement) > 1 && rest.commitment !== undefined && rest.serverSeed === undefined;
    return isHeading ? [rest, { rounds, recap: true }] : [{ ...statement, recap: true }];
  });
}

/** Turns a document's observations into readings, with the general reader wherever no profile has spoken. */
export class Messages {
  /** By the form of a request, the number of outcomes that its replies last stated. */
  private readonly outcomes = new Recent<string, number>(50);
  /** The page's own site, and any other that has told of a game. What goes elsewhere is no bet. */
  private readonly sites: Set<string>;
  private readonly settings = new PageSettings((verb) => this.journal.requests.hasGivenRound(verb));

  constructor(
    private readonly journal: Journal,
    pageUrl: string,
  ) {
    this.sites = new Set([siteOf(pageUrl)]);
  }

  /** Returns the request, for its reply to be paired with. */
  sent(observation: Observation, claim: Claim): Asked {
    const { journal } = this;
    const { url, body, transport } = observation;
    const query =
      url.includes('?') && (transport === 'http' || body === undefined) && parseQuery(url.replace(/^[^?]*/, ''));
    const names = namesOf(observation);
    const cues = joinCues(cuesOfEndpoint(observation), cuesOf(names[0]));
    const value = query ? { ...query, data: contentOf(observation) } : contentOf(observation);
    const facts = this.factsOf(observation, claim, value, cuesOfEndpoint(observation));
    // Whoever sends a server seed is using the site's calculator, not playing.
    const checking = facts.statements.some(({ serverSeed }) => serverSeed !== undefined);
    const seeds = facts.statements.flatMap(({ clientSeed, commitment, gameId, tableId, game }) =>
      checking || clientSeed === undefined ? [] : compact({ clientSeed, commitment, gameId, tableId, game }),
    );
    const isElsewhere = transport === 'http' && !this.sites.has(siteOf(url));
    const named = claim.intent ?? (claim.statements || checking ? 'query' : intentOf(observation, names));
    const { verb, form, family, bare } = kindOf(observation, names[0]);
    // `POST /dice {amount, clientSeed}` does more than set a seed.
    const setsSeed = !claim.intent && seeds.length > 0 && (named === 'query' || (!named && (bare || cues.fair)));
    const intent: Intent | undefined = setsSeed
      ? 'seed'
      : (named ?? (isElsewhere && seeds.length === 0 ? 'query' : undefined));
    const picked =
      intent !== 'query' && !seeds.length
        ? facts.statements.flatMap(({ commitment }) => (commitment ? { commitment } : []))
        : [];
    const statements = claim.statements ?? [...seeds, ...picked];
    const reported = journal.requests.isNews(intent, verb);
    if (reported || statements.length || facts.loose.length) journal.catchUp();
    const terms = claim.terms ?? (facts.outcomes ? { params: { outcomes: facts.outcomes } } : undefined);
    const { tick, time } = journal.moment();
    const numbered = facts.number === undefined ? undefined : true;
    const mayBeBet = intent === undefined || intent === 'bet' || intent === 'play';
    const isSetUp = intent !== 'bet' && !isElsewhere && body !== undefined && setsUp(names);
    const mayChooseKind = intent === undefined || intent === 'join';
    // A profile reads a bet's terms itself.
    const isRead = !claim.intent && (mayBeBet || isSetUp || mayChooseKind);
    const { chosen = [], counts } = isRead ? chosenIn(observation, query, verb, journal.password) : {};
    const settings = isRead && mayBeBet ? this.settings.of(chosen, verb, time) : undefined;
    const standing = chosen.filter(({ isKind }) => isSetUp || (mayChooseKind && isKind));
    this.settings.keep(standing, verb, time);
    const asked: Asked = {
      request: compact({ tick, time, intent, verb, form, family, settings, bare, numbered, terms }),
      mentions: [...facts.ids, ...mentionsOf(url), ...idsIn(body)],
      cues: checking ? { strangers: true } : intent === 'bet' || intent === 'play' ? { ...cues, wager: true } : cues,
      name: names[0] || names[1],
      outcomes: facts.outcomes,
      counts: mayBeBet ? counts : undefined,
      nonce: facts.number ?? facts.nonceText,
      counted: seeds.length > 0 ? facts.statements.find(({ counter }) => counter !== undefined)?.counter : undefined,
    };
    journal.requests.add(asked);
    if (!claim.intent && !isElsewhere) journal.tiles.sent(observation, asked.name ?? '', asked.request);
    journal.requests.asksForSeeds ||= transport === 'socket' && intent === 'query' && Boolean(cues.fair ?? cues.game);
    journal.write({
      direction: 'sent',
      statements,
      loose: facts.loose,
      asked,
      reported,
      seen: asked.request,
      operator: claim.operator,
      overflow: claim.failed,
    });
    return asked;
  }

  /** The site turned the request down. */
  refused(asked: Asked | undefined): void {
    if (!asked || asked.request.intent === 'query') return;
    this.journal.requests.refuse(asked);
    this.journal.write({ direction: 'received', statements: [], asked, refused: true });
  }

  /** `own`: the request that its transport pairs it with. */
  received(observation: Observation, claim: Claim, own?: Asked): void {
    const { journal } = this;
    const { memory, requests } = journal;
    // A request's name says what its reply is about, but not what the objects in it are.
    const { reveal, fresh, past, strangers, wager, challenge, fair, money } = own?.cues ?? NO_CUES;
    const cues = joinCues(
      cuesOfEndpoint(observation),
      own ? compact({ reveal, fresh, past, strangers, wager, challenge, fair, money }) : NO_CUES,
    );
    const asked = own && own.request.intent !== 'query' ? own : requests.playing;
    const form = asked?.request.form ?? '';
    const facts = this.factsOf(
      observation,
      claim,
      contentOf(observation),
      cues,
      own,
      asked?.outcomes ?? this.outcomes.get(form),
    );
    if (facts.statements.length || claim.statements?.length) journal.catchUp();
    const told =
      own?.request.intent === 'query' && !isPushed(observation, own) ? asHistory(facts.statements) : facts.statements;
    const picks = journal.tiles.received(observation, own?.request.tick);
    const statements = claim.statements ?? told.flatMap((statement) => this.sift(statement, facts, asked, picks));
    if (facts.outcomes && statements.some(({ rounds, recap }) => rounds && !recap))
      this.outcomes.set(form, facts.outcomes);
    if (statements.length > 0 && this.sites.size < 16) this.sites.add(siteOf(observation.url));
    for (const statement of claim.statements || !(own ?? requests.renewing)?.cues.fresh ? [] : statements) {
      if (statement.commitment && !statement.recap && !memory.roleOf(statement.commitment)) statement.fresh = true;
    }
    const mentions = own || !statements.length ? undefined : mentionsOf(observation.url);
    const overflow = facts.overflow || claim.failed;
    journal.write({
      direction: 'received',
      statements,
      loose: statements.some(({ foreign }) => !foreign) ? facts.loose : facts.loose.filter(({ label }) => !label),
      overflow,
      asked: own,
      pushed: (isPushed(observation, own) && !requests.asksForSeeds) || undefined,
      mentions,
      picks,
      operator: claim.operator,
    });
  }

  private factsOf(
    observation: Observation,
    claim: Claim,
    value: unknown,
    cues: Cues,
    own?: Asked,
    outcomes?: number,
  ): Facts {
    const { journal } = this;
    const { memory, places, requests, noteField } = journal;
    const { direction, transport, url } = observation;
    journal.profiled ||= Boolean(claim.statements?.length);
    if (claim.statements || transport === 'wallet' || value === undefined) return NO_FACTS;
    const source = `${direction === 'sent' ? '>' : '<'}${transport === 'http' ? (endpointOf(url).at(-1) ?? '') : ''}`;
    const isLookup =
      own?.request.intent === 'query' &&
      requests.playing?.request.intent !== 'bet' &&
      own.mentions.some((id) => /\d{3}/.test(id));
    const arrival = isLookup
      ? 'lookup'
      : own || transport === 'download'
        ? 'reply'
        : requests.playing
          ? 'awaited'
          : 'unasked';
    const facts = readMessage(
      value,
      { direction, cues, source, places, noteField, arrival, verb: own?.name, ...memory.known() },
      outcomes,
    );
    return journal.profiled || cues.vault ? { ...facts, loose: [] } : facts;
  }

  /** Leaves out the rounds that are none, such as a score at a card table. */
  private sift(
    statement: Statement,
    { indexed, numberings }: Facts,
    asked: Asked | undefined,
    picks?: Picks,
  ): Statement[] {
    const { memory, profiled } = this.journal;
    if (statement.rounds?.some(isDealt)) memory.cards = indexed ? 'indices' : (memory.cards ?? 'names');
    const isRound = ({ outcome, cards, params, vague }: StatedRound): boolean =>
      cards && outcome === undefined
        ? memory.cards !== undefined
        : Array.isArray(outcome) || params !== undefined || !memory.cards || (!vague && outcome !== undefined);
    memory.numberings = narrowed(memory.numberings, numberings);
    const numbered = (round: StatedRound): StatedRound =>
      numberings ? { ...round, numberings: memory.numberings } : round;
    const rounds = profiled ? [] : statement.rounds?.filter(isRound).map(numbered);
    const told = rounds?.length === 1 && !statement.recap ? (rounds[0]?.params?.nonce ?? rounds[0]?.nonce) : undefined;
    const otherNonce = told !== undefined && asked?.nonce !== undefined && told !== asked.nonce;
    return withRounds(
      otherNonce ? { ...statement, otherNonce } : statement,
      rounds?.map((round) => (statement.recap ? round : withWhatWasAsked(picks ? { ...round, picks } : round, asked))),
    );
  }
}
