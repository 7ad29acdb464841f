import type { Deal } from '../model/deal';
import type { RoundEvent, StatusEvent } from '../model/events';
import type { Subject } from '../model/knowledge';
import type { Series } from '../model/series';
import { settingsBeyond } from '../model/settings-asked';
import { markAskedLengths } from './asked-lengths';

/** Rounds of one kind, which are judged under one rule. */
export interface Group {
  first: RoundEvent;
  indices: number[];
  subject: Subject;
  /** It is of the cards seen of deals, rather than of whole outcomes. */
  isDeal: boolean;
  /** The number of outcomes that the site had announced for it. */
  announced?: number;
}

export interface Groups {
  groups: Group[];
  /** By round: the group of its outcome, and that of its cards. A round with no cards always has the first. */
  groupOf: (Group | undefined)[];
  dealGroupOf: Map<number, Group>;
}

const sizeOf = ({ outcome }: RoundEvent): number =>
  Array.isArray(outcome) ? outcome.length : outcome === undefined ? -2 : -1;

const isSameKind = (a: RoundEvent, b: RoundEvent): boolean =>
  a.scheme === b.scheme &&
  sizeOf(a) === sizeOf(b) &&
  a.doubt === b.doubt &&
  a.label === b.label &&
  a.form === b.form &&
  a.termsAsked === b.termsAsked &&
  (a.settings === b.settings || String(a.settings) === String(b.settings)) &&
  (a.params === b.params ||
    (a.params?.outcomes === b.params?.outcomes && (a.params?.deck === undefined) === (b.params?.deck === undefined)));

export const hasSameSettings = (a: Subject, b: Subject): boolean => String(a.settings) === String(b.settings);

/** A subject that was learned before forms were recorded has none, and stands for any. */
export const isSameSubject = (a: Subject, b: Subject): boolean =>
  a.game === b.game &&
  a.label === b.label &&
  a.shape === b.shape &&
  (a.form ?? b.form) === (b.form ?? a.form) &&
  hasSameSettings(a, b);

/** Most likely one game, though its bet was asked for with other settings or answered with another range. */
export const isSameFamily = (a: Subject, b: Subject): boolean =>
  a.family !== undefined && a.family === b.family && a.game === b.game && a.label === b.label;

/** The shape of a board of mines, whatever their number. */
export const MINES_SHAPE = 'list of mines';
const MINES = /(?<![a-z])(?:mine|bomb)|Mine|Bomb|MINE/;

/**
 * Whether a list is of mines whose number the player chose, which are one game at any length. A rule that the site has
 * settled for just this length stays in force.
 */
function isMines({ game = '', known = [] }: Series, round: RoundEvent, isFile: boolean): boolean {
  const { outcome, scheme, label = '', params = {}, termsAsked } = round;
  if (!Array.isArray(outcome) || Array.isArray(outcome[0]) || scheme !== undefined || !(isFile || termsAsked))
    return false;
  if (known.some((each) => each.topic === 'rule' && each.subject.shape === `list ${outcome.length}`)) return false;
  return [game, label, ...Object.keys(params)].some((name) => MINES.test(name));
}

/** The shape of a plinko ball's path, whatever its number of rows. */
export const PATH_SHAPE = 'list of steps';
const FEWEST_STEPS = 4;

/** The same for a list of lefts and rights that is as long as its request asked. */
function isPath({ known = [] }: Series, { outcome, scheme, label, termsAsked }: RoundEvent): boolean {
  if (!termsAsked || !Array.isArray(outcome) || outcome.length < FEWEST_STEPS || scheme !== undefined) return false;
  const isForLength = ({ shape, label: its }: Subject): boolean => shape === `list ${outcome.length}` && its === label;
  if (known.some((each) => each.topic === 'rule' && isForLength(each.subject))) return false;
  return outcome.every((step) => /^(?:[01lr]|left|right)$/i.test(String(step)));
}

/** The settings of a round for which a rule of their own is settled. */
function settingsApart({ known = [] }: Series, subject: Subject, round: RoundEvent): string[] | undefined {
  const fitting = known.flatMap((each) => {
    const settings = each.topic === 'rule' && each.subject.settings;
    const isAsked = settings && settingsBeyond(round.settings, settings).length === 0;
    return isAsked && isSameSubject(each.subject, { ...subject, settings }) ? [settings] : [];
  });
  return fitting.sort((a, b) => b.length - a.length)[0];
}

export function groupRounds(
  series: Series,
  rounds: readonly RoundEvent[],
  deals: ReadonlyMap<number, Deal>,
  statuses: readonly StatusEvent[],
  isFile: boolean,
): Groups {
  markAskedLengths(series, rounds as RoundEvent[]);
  const byKind = new Map<string, Group>();
  const announcements = statuses.filter(
    ({ algorithm, version, outcomes }) => (algorithm ?? version ?? outcomes) !== undefined,
  );
  const firstForm = rounds[0]?.form;

  function groupFor(round: RoundEvent, deal?: Deal): Group {
    const said = announcements.filter(({ seq }) => seq <= round.seq);
    const [algorithm, version] = [
      said.findLast((each) => each.algorithm)?.algorithm,
      said.findLast((each) => each.version)?.version,
    ];
    const announced = said.findLast(({ seq, outcomes }) => outcomes && seq <= round.began)?.outcomes;
    const isSingle = !deal && sizeOf(round) === -1;
    // A die that shares a wheel's seed pair is asked for in another form, and does not have the wheel's 37 outcomes.
    const terms = isSingle && round.form === firstForm ? announced : undefined;
    const size = deal
      ? deal.hands[0]?.piles.flat().length
      : isSingle
        ? (round.params?.outcomes ?? terms)
        : sizeOf(round);
    const shape = `${deal ? 'hand' : isSingle ? 'number' : 'list'} ${size ?? ''}`.trim();
    const hasSteps = !deal && isPath(series, round);
    // Any move may be answered with a deal, and a profile names its games itself.
    const hasOwnRequest = (isSingle || hasSteps) && round.scheme === undefined;
    const subject: Subject = {
      game: series.game,
      label: [round.scheme, algorithm, version && `v${version}`, round.label].filter(Boolean).join(' ') || undefined,
      shape: hasSteps ? PATH_SHAPE : !deal && isMines(series, round, isFile) ? MINES_SHAPE : shape,
      form: hasOwnRequest ? round.form : undefined,
      family: hasOwnRequest ? round.family : undefined,
    };
    const settings = round.settings && settingsApart(series, subject, round);
    if (settings) subject.settings = settings;
    const kind = `${settings}|${subject.label}|${subject.shape}|${subject.form}|${round.doubt}|${round.params?.deck === undefined}`;
    const group = byKind.get(kind) ?? {
      first: round,
      indices: [],
      subject,
      isDeal: deal !== undefined,
      announced: terms,
    };
    byKind.set(kind, group);
    return group;
  }

  const dealGroupOf = new Map<number, Group>();
  let [last, next]: [RoundEvent | undefined, number] = [undefined, 0];
  let group: Group | undefined;
  const groupOf = rounds.map((round, index): Group | undefined => {
    const deal = deals.size > 0 ? deals.get(index) : undefined;
    if (deal) dealGroupOf.set(index, groupFor(round, deal)).get(index)?.indices.push(index);
    if (deal && round.outcome === undefined) return undefined;
    for (; next < announcements.length && (announcements[next]?.seq ?? 0) <= round.seq; next++) last = undefined;
    if (!group || !last || !isSameKind(last, round)) [group, last] = [groupFor(round), round];
    group.indices.push(index);
    if (group.announced !== undefined && round.params?.outcomes === undefined) {
      (rounds as RoundEvent[])[index] = { ...round, params: { ...round.params, outcomes: group.announced } };
      group.first = rounds[group.indices[0] ?? index] ?? round;
    }
    return group;
  });
  return { groups: [...byKind.values()], groupOf, dealGroupOf };
}
