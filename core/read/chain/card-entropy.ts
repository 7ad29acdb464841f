import { cardsIn, resultOf } from './deck';
import type { Entry, Watched } from './entries';
import { findLayout, isCombined, linkOf } from './layout';
import { type Link, opens, type Sighting } from './links';
import { dealerOf, sequenceNumbers, userValues } from './request-log';
import { placeRecords, soleTip } from './tips';
import { numberOf, padWord } from './words';

/** How many entries are tried as the holder of a tip. */
const RECORDS = 6;

/** Reads one log as a request, assuming no event name and no field order. Gives nothing without signs of a chain. */
export function sightCardEntropy(request: Entry, entries: Entry[], watched: Watched): Sighting[] {
  const users = userValues(request, watched);
  if (!users[0]) return [];
  const beside = ({ transaction }: Entry): Entry[] => entries.filter((entry) => entry.transaction === transaction);
  const parties = [...watched.parties, ...beside(request).map(({ address }) => address)];
  const { names, ofDealer } = dealerOf(request, entries, parties);
  const others = ofDealer.filter(({ kind, hashes }) => kind !== request.kind && hashes[0]);
  const logs = others.filter(({ transaction }) => transaction);
  const calls = others.filter(({ transaction }) => !transaction);

  const stated = request.words.map(numberOf);
  const mayAnswer = ({ entry, sequence }: Link): boolean =>
    entry.block >= request.block && entry.transaction !== request.transaction && stated.includes(sequence);
  const combinedUser = (link: Link): string | undefined =>
    mayAnswer(link) ? users.find((user) => isCombined(user, link, beside(link.entry))) : undefined;
  const dealsCards = (link: Link): boolean =>
    mayAnswer(link) &&
    link.entry.hashes.filter((word) => !users.includes(word)).join() === link.value &&
    beside(link.entry).some((entry) => cardsIn(entry));
  const layout = findLayout(logs, [...calls.slice(-RECORDS), ...logs.slice(0, RECORDS)], mayAnswer, [
    combinedUser,
    dealsCards,
  ]);
  if (!layout) return [];

  const reveals = logs
    .filter(({ kind }) => kind === layout.kind)
    .map((entry) => linkOf(entry, layout))
    .filter((link) => link.value && link.sequence >= 0);
  const numbers = sequenceNumbers(request, ofDealer, reveals);
  const answers = reveals.filter(mayAnswer);
  const confirmed = answers.find((link) => combinedUser(link) ?? link.entry.words.includes(users.join()));
  // With no earlier reveal to rank several numbers by, only an answer tells which one is the sequence number.
  const ranked = numbers.length === 1 || reveals.some(({ entry }) => entry.block < request.block);
  const likeliest = numbers.find((number) => ranked || answers.some((link) => link.sequence === number));
  const sequence = confirmed?.sequence ?? likeliest;
  const answer = confirmed ?? answers.findLast((link) => link.sequence === sequence);
  if (sequence === undefined || (!answer && users[1])) return [];
  const user = (answer && combinedUser(answer)) ?? users[0];
  const sure = Boolean(confirmed) || (numbers.length === 1 && users.length === 1);

  const records = others.filter(({ kind }) => kind !== layout.kind).slice(-RECORDS);
  let links = [...reveals, ...placeRecords(records, reveals, answer)];
  if (answer) {
    // A link that the reveal does not open accuses the dealer, so it must bear every sign of being on this chain.
    const signs = answer.entry.words
      .slice(0, 3)
      .filter(
        (word) =>
          request.words.includes(word) &&
          numberOf(word) !== sequence &&
          !users.includes(word) &&
          !parties.includes(word),
      );
    const mayAccuse = ({ entry }: Link): boolean =>
      sure &&
      signs.every((sign) => entry.words.includes(sign)) &&
      !records.some(({ block }) => block > entry.block && block < request.block);
    const earlier = records.filter(
      ({ at, block, words }) =>
        (block < request.block || at < (watched.sending?.at ?? 0)) && names.includes(words[0] ?? ''),
    );
    if (links.every((link) => link.sequence >= sequence)) links.push(...soleTip(earlier, answer));
    links = links.filter((link) => link.sequence >= sequence || mayAccuse(link) || opens(answer.value, sequence, link));
  }

  const marks = [user, padWord(sequence.toString(16)), watched.parties[0] ?? ''];
  return [
    {
      scheme: 'cardentropy/deck',
      sequence,
      user: { value: user, sent: watched.sending?.text.includes(user) || undefined },
      answer,
      links,
      result: answer && resultOf(answer.entry, entries, marks, sure),
    },
  ];
}
