import type { FileSeries } from '../../assemble/files/file-series';
import type { RevealedSeeds } from '../../assemble/files/revealed-seeds';
import { DECODERS } from '../../decode/formats';
import type { ProblemCode } from '../../model/input-problem';
import type { Reading } from '../../model/reading';
import { lacksReply, type RecordedExchange } from '../../model/recording';
import type { Series } from '../../model/series';
import { CHAIN_PROFILES } from '../../read/chain';
import { type RecordedDocument, type Step, timelineOf } from '../../read/files/recording/timeline';
import { OPERATOR_PROFILES } from '../../read/operators';
import { Journal } from '../../read/traffic/journal';
import { Traffic } from '../../read/traffic/traffic';
import { sha256Text } from '../../schemes/commitments';
import type { RuleFinder } from '../pooling';
import { reportsOf } from '../pooling/site-reports';
import { RecordedSite } from './site';

type Reader = (step: Step) => Promise<void>;

/** Stands in for a document's capture script. */
function openDocument(site: RecordedSite, { url }: RecordedDocument, opened: number): Reader {
  const visit = site.newVisit(opened);
  const readings: Reading[] = [];
  const gameHosts = new Set([new URL(url).host]);
  let now = opened;
  const journal = new Journal({ now: () => now, url: () => url, send: (reading) => readings.push(reading) });
  const traffic = new Traffic(journal, [...OPERATOR_PROFILES, ...CHAIN_PROFILES], url, DECODERS);
  return async ({ message, time, inferred, exchange }) => {
    now = Math.floor(time);
    journal.places = site.state.places;
    traffic.take(message);
    const { host } = new URL(exchange.url);
    if (readings.some(({ statements }) => statements.length > 0)) {
      gameHosts.add(host);
      site.isOrderInferred ||= inferred;
    }
    if (message.kind === 'status' && lacksReply(exchange) && gameHosts.has(host)) site.noteLostReply();
    while (readings.length > 0) if (await site.file(visit, readings.splice(0))) journal.recall();
  };
}

function whyNoGame(exchanges: readonly RecordedExchange[]): ProblemCode {
  const lacksFrames = ({ kind, messages }: RecordedExchange): boolean => kind === 'socket' && !messages?.length;
  if (exchanges.some(lacksFrames)) return 'recording-no-frames';
  return exchanges.some(lacksReply) ? 'recording-no-bodies' : 'recording-no-game';
}

/** Tells whether some event of a series came while this recording was being made. */
function madeDuring(exchanges: readonly RecordedExchange[]): (series: Series) => boolean {
  let [from, to] = [Number.POSITIVE_INFINITY, 0];
  for (const { start, end, messages } of exchanges) {
    from = Math.min(from, Math.floor(start));
    to = Math.max(to, end, messages?.at(-1)?.time ?? 0);
  }
  return ({ events }) => events.some(({ time }) => time >= from && time <= to);
}

/** The same recording gives the same ids, so saving it again adds nothing. */
function withId(series: Series): Series {
  return { ...series, id: `recording-${sha256Text(JSON.stringify(series)).slice(0, 32)}` };
}

async function play({ recordings, recipes }: FileSeries): Promise<RecordedSite[]> {
  const sites = new Map<string, RecordedSite>();
  const readers = new Map<RecordedDocument, Reader>();
  for (const step of timelineOf(recordings.map(({ exchanges }) => exchanges))) {
    const { time, document } = step;
    const site = sites.get(document.origin) ?? new RecordedSite(document.origin, recipes);
    sites.set(document.origin, site);
    const read = readers.get(document) ?? openDocument(site, document, Math.floor(time));
    readers.set(document, read);
    await read(step);
  }
  return [...sites.values()];
}

/** Plays the input's recordings as if they were live. A seed that they lack may be in another file, or `stored`. */
export async function playRecordings(
  input: FileSeries,
  finder: RuleFinder,
  stored?: RevealedSeeds,
): Promise<FileSeries['recorded']> {
  const sites = await play(input);
  for (const site of sites) {
    await site.reveal((commitment) => input.seedOpening(commitment) ?? stored?.opening(commitment));
    await site.findResults(finder.searches);
    input.addSeeds(site.seeds);
  }
  const found = sites.map((site) => site.finish(finder.searches));
  finder.ofRecordings.push(...sites.flatMap((site) => reportsOf(site.knowledge)));
  const all = found.flatMap((each) => each.all);
  const played = found.flatMap((each) => each.played);
  const files = input.recordings.map((recording) => ({ ...recording, holds: madeDuring(recording.exchanges) }));
  if (found.some(({ isInDoubt }) => isInDoubt)) input.problems.push({ code: 'recording-untimed' });
  else {
    // One recording that says nothing must not pass on the strength of another.
    for (const { file, exchanges, holds } of files)
      if (!all.some(holds)) input.problems.push({ code: whyNoGame(exchanges), file });
  }
  return (played.length > 0 ? played : all).map((series) => ({
    series: withId(series),
    file: files.find(({ holds }) => holds(series))?.file,
  }));
}
