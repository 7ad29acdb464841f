import { fileBatch, unread } from '../../assemble/file-batch';
import { type HeldSeries, MemorySeries } from '../../assemble/files/memory-series';
import { isOpened } from '../../assemble/series-state';
import { Transaction } from '../../assemble/transaction';
import { study } from '../../examine';
import { wantedSearch, withDiscovery } from '../../learn/discover';
import { joinRecipes, recipesFor, recipesToKeep } from '../../learn/found-recipes';
import { knownFor, relevantTo } from '../../learn/known-for';
import { settle } from '../../learn/settle';
import { adoptClientSeed, searchClientSeed } from '../../learn/unlabelled-client-seed';
import type { Audit } from '../../model/audit';
import type { SeriesEvent } from '../../model/events';
import type { SiteKnowledge } from '../../model/evidence';
import type { Finding } from '../../model/findings';
import { parseReading } from '../../model/messages';
import type { LooseString, Reading } from '../../model/reading';
import type { Recipe } from '../../model/recipe';
import type { SeenFields } from '../../model/seen-fields';
import type { Series } from '../../model/series';
import { emptySite, emptyVisit, type LogEntry, type SiteState, type Visit } from '../../model/site-state';
import { adopt } from '../../unread/adopt';
import { replayed } from '../../unread/confirm';
import { withFound } from '../../unread/find-result';
import { seenIn } from '../../unread/seen';
import type { Searches } from '../pooling/searches';
import { Account, type Judged } from './account';

/** A recording is of one tab. */
const TAB = 0;

const withCardsInDoubt = (event: SeriesEvent): SeriesEvent =>
  event.kind === 'round' && (event.cards || event.partial) ? { ...event, doubt: 'reading' } : event;

/** A mismatch that another order of the same messages might not give. */
function accusesByOrder({ series: { events }, audit }: Judged): boolean {
  const accusations = audit.findings.filter(({ level }) => level === 'mismatch');
  const clientSeeds = new Set(events.flatMap((event) => (event.kind === 'client-seed' ? event.seed : [])));
  const isNamed = events.every((event) => event.kind !== 'round' || !event.tie);
  const isOwnFault = ({ code }: Finding): boolean =>
    code === 'seed-mismatch'
      ? isNamed
      : code === 'outcome-mismatch' && clientSeeds.size <= 1 && (isNamed || audit.rounds.matched > 0);
  return accusations.length > 0 && !accusations.some(isOwnFault);
}

/** Does for one origin of a recording what the background does for live play, in memory. */
export class RecordedSite {
  readonly state: SiteState;
  knowledge: SiteKnowledge;
  /** Some of its messages came with no time. */
  isOrderInferred = false;
  private store = new MemorySeries();
  /** What a field that proves to hold the results is added to, and the values that may. */
  private log: LogEntry[] = [];
  private readonly seen: SeenFields[] = [];
  private readonly account: Account;
  private readonly audits = new Map<string, Audit>();
  /** The revealed series that have changed since they were last learned from. */
  private readonly unlearned = new Set<string>();

  /** The `seq` of the rounds on either side of an unsaved reply. Rounds keep it when they move to another series. */
  private readonly besideLostReply = new Set<number | undefined>();
  private isAfterLostReply = false;

  constructor(
    origin: string,
    private readonly recipes: readonly Recipe[],
  ) {
    this.state = emptySite(origin);
    this.account = new Account(this.state);
    this.knowledge = { origin, known: [], samples: [] };
  }

  get seeds(): string[] {
    return [...this.store.held.values()].flatMap(({ state }) => state.seeds);
  }

  newVisit(time: number): Visit {
    return emptyVisit('', TAB, ++this.state.seq, time);
  }

  /** It may have held a draw, without which the next card would seem to be out of its place. */
  noteLostReply(): void {
    for (const { id } of this.state.inPlay) this.besideLostReply.add(this.store.held.get(id)?.state.lastRound);
    this.isAfterLostReply = true;
  }

  /** Says whether the page's unlabelled strings are wanted again. */
  async file(visit: Visit, given: readonly Reading[], via?: 'user'): Promise<boolean> {
    const readings = given.map((reading) => parseReading(reading) ?? unread(reading.time));
    const recalled: LooseString[] = [];
    let recall = false;
    for (const reading of readings) {
      this.account.note(visit, reading);
      const filed = await this.change((transaction) => fileBatch(transaction, visit, [reading], via));
      if (reading.fields) this.seen.push(seenIn(this.state, visit, reading));
      recall ||= filed.recall;
      recalled.push(...filed.recalled);
    }
    const seedless = recalled.length > 0 && this.store.held.get(visit.seedless ?? '');
    if (seedless) {
      this.learn();
      const series = { ...this.seriesOf(seedless), known: this.knowledge.known };
      const found = await searchClientSeed(series, this.state, recalled);
      if (found) await this.change((transaction) => adoptClientSeed(transaction, series.id, found));
    }
    return recall;
  }

  /** Gives each waiting series the seed that opens it, as if the user had pasted that once the recording ended. */
  async reveal(seedOpening: (commitment: string) => string | undefined): Promise<void> {
    for (const { state, events } of [...this.store.held.values()]) {
      const commitment = state.commitment?.hash;
      const serverSeed = commitment === undefined || isOpened(state) ? undefined : seedOpening(commitment);
      if (serverSeed === undefined) continue;
      const time = events.at(-1)?.time ?? 0;
      const statements = [{ serverSeed, commitment, recap: true as const }];
      await this.file(this.newVisit(time), [{ tick: 0, time, direction: 'shown', statements }], 'user');
    }
  }

  /** Files the recording again with each field that is found to hold results which were not read. */
  async findResults(searches: Searches): Promise<void> {
    const { state, seen } = this;
    for (;;) {
      const past = { log: this.log, seen, requests: state.requests, seq: state.seq };
      const found = await searches.findResult(state, past, joinRecipes(this.recipes, this.knowledge.recipes));
      const log = found && (await adopt(state, past, [found.pointer]));
      if (!log) return;
      state.pointed = [...(state.pointed ?? []), found.pointer];
      [this.log, this.store, this.knowledge] = [log, new MemorySeries(), withFound(this.knowledge, found)];
      await this.store.commit(await replayed(state, log));
      this.audits.clear();
      for (const [id, held] of this.store.held) if (held.state.seeds.length > 0) this.unlearned.add(id);
    }
  }

  /** Every series, each with what the others have settled, so that it can be judged alone from here on. */
  finish(searches: Searches): { all: Series[]; played: Series[]; isInDoubt: boolean } {
    this.learn();
    this.discover(searches);
    const judged = [...this.store.held].map(([id, held]) => {
      const last = this.audits.get(id);
      const audit = last && last.verdict !== 'incomplete' ? last : this.judge(held, false);
      return { series: this.seriesOf(held), audit };
    });
    // Live, the user says which sites to watch. Here a chat or an advertisement in a frame is read too.
    const isGameSite = this.account.hasBets || judged.some(({ audit }) => audit.commitment ?? audit.serverSeed);
    if (!isGameSite) return { all: [], played: [], isInDoubt: false };
    const sure = this.isOrderInferred ? judged.filter((each) => !accusesByOrder(each)) : judged;
    const isInDoubt = sure.length < judged.length;
    return { all: sure.map(({ series }) => series), played: this.account.played(sure), isInDoubt };
  }

  private async change<Result>(make: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const transaction = new Transaction(this.state, this.store);
    const result = await make(transaction);
    await this.store.commit(transaction);
    this.log.push(...transaction.log);
    for (const [id, events] of transaction.appended) {
      if (events.length > 0 && this.store.held.get(id)?.state.seeds.length) this.unlearned.add(id);
    }
    // The lost reply may have begun a game, so until the next hash any round may be with the wrong one.
    if (this.isAfterLostReply) this.besideLostReply.add(this.state.seq);
    const added = [...transaction.appended.values()].flat();
    if (added.some(({ kind }) => kind === 'commitment')) this.isAfterLostReply = false;
    return result;
  }

  private learn(): void {
    for (const id of this.unlearned) {
      const held = this.store.held.get(id);
      if (held) this.judge(held, true);
    }
    this.unlearned.clear();
  }

  /** Makes each search that is due, and learns again from the series that were left Incomplete. */
  private discover(searches: Searches): void {
    for (;;) {
      const wanted = wantedSearch(this.knowledge, this.recipes);
      const discovery = wanted && searches.discover(wanted.samples, wanted.options);
      if (!discovery) return;
      this.knowledge = withDiscovery(this.knowledge, wanted, discovery, this.recipes);
      if (discovery.recipes.length === 0) continue;
      for (const [id, { verdict }] of this.audits) if (verdict === 'incomplete') this.unlearned.add(id);
      this.learn();
    }
  }

  private judge(held: HeldSeries, teaches: boolean): Audit {
    const { state } = held;
    const last = this.audits.get(state.header.id);
    const known = last ? knownFor(state, last, this.knowledge.known) : this.knowledge.known;
    const recipes = recipesFor(joinRecipes(this.recipes, state.header.recipes), last, this.knowledge);
    const { examination, proposal, opening } = study({ ...this.seriesOf(held), known, recipes });
    this.audits.set(state.header.id, examination.audit);
    state.header.known = relevantTo(proposal.record, known);
    state.header.recipes = recipesToKeep(proposal, state.header.known);
    if (teaches) this.knowledge = settle(this.knowledge, proposal, opening, examination.statuses);
    return examination.audit;
  }

  private seriesOf({ state, events }: HeldSeries): Series {
    const recipes = state.header.recipes ?? (this.recipes.length > 0 ? [...this.recipes] : undefined);
    const lostReply = events.some(({ kind, seq }) => kind === 'round' && this.besideLostReply.has(seq));
    const told = lostReply ? events.map(withCardsInDoubt) : events;
    return { ...state.header, source: 'recording', recipes, events: told.toSorted((a, b) => a.seq - b.seq) };
  }
}
