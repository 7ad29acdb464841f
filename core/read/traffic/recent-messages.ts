import type { FieldValue, Pointed } from '../../model/pointing';
import type { Reading } from '../../model/reading';
import { labelOf } from '../general/labels';
import { withoutAddress } from '../general/scalars';
import type { Observation } from '../profile';
import { Amounts } from './amounts';
import { isAsked } from './drawn';
import { isCompanion, isSmall, keyOf, type MetField } from './fields';

/** One message, with what was read from it. It stays in the page's memory. */
export interface RecentMessage
  extends Pick<Observation, 'direction' | 'transport' | 'url' | 'method' | 'body' | 'status'>,
    Pick<Reading, 'tick' | 'time' | 'request' | 'statements' | 'picks'> {
  /** Its characters on the wire, and those of its fields. */
  size: number;
  fields: MetField[];
  /** The places whose values may be the answer to a move of the player's. */
  answers: string[];
  /** The fields of that move. */
  asked?: readonly MetField[];
  /** The places whose small values act as amounts do. */
  amounts?: ReturnType<Amounts['find']>;
}

/** Of one message. */
export const MOST_FIELDS = 400;
/** For each of the two lists. */
const MOST_MESSAGES = 600;
const MOST_CHARACTERS = 1_000_000;
/** Messages pushed after a request that may still be its answer. */
const MOST_ANSWERS = 8;
const MOST_SMALL_VALUES = 32;

class BoundedList {
  readonly messages: RecentMessage[] = [];
  private size = 0;

  add(message: RecentMessage): void {
    if (message.size > MOST_CHARACTERS / 4) return;
    this.messages.push(message);
    this.size += message.size;
    while (this.messages.length > MOST_MESSAGES || this.size > MOST_CHARACTERS)
      this.size -= this.messages.shift()?.size ?? 0;
  }
}

const isMove = ({ request }: RecentMessage): boolean => request !== undefined && request.intent !== 'query';

/** A document's latest messages, for the user to point into and to report. */
export class RecentMessages {
  // Kept apart, so that a price ticker or a chat cannot push a game out.
  private readonly play = new BoundedList();
  private readonly chatter = new BoundedList();
  /** The places that have had a value since the player's last move. */
  private readonly answered = new Set<string>();
  private readonly amounts = new Amounts();
  private awaited = 0;
  private asked: readonly MetField[] = [];

  /** Finds which of a message's fields may answer the player's last move. Each place answers a move once. */
  findAnswers(message: RecentMessage): void {
    if (message.direction === 'sent') {
      if (!isMove(message)) return;
      this.answered.clear();
      this.asked = message.fields;
      this.awaited = MOST_ANSWERS;
      return;
    }
    // Fields that were cut short could lack the very round that was rigged.
    if (message.fields.length >= MOST_FIELDS || (!isMove(message) && this.awaited === 0)) return;
    const places = [...new Set(message.fields.map(({ where }) => where))];
    // A pushed bet with a name on it may be a stranger's.
    if (!isMove(message) && places.some((where) => labelOf(keyOf(where)).field === 'person')) return;
    message.answers = isMove(message) ? places : places.filter((where) => !this.answered.has(where));
    message.asked = this.asked;
    for (const where of message.answers) this.answered.add(where);
    if (message.answers.length > 0 && this.awaited > 0) this.awaited--;
    if (message.answers.length > 0) message.amounts = this.amounts.find(message);
  }

  add(message: RecentMessage, hasFacts: boolean): void {
    (hasFacts || isMove(message) || message.answers.length > 0 ? this.play : this.chatter).add(message);
  }

  all(): RecentMessage[] {
    return [...this.play.messages, ...this.chatter.messages].sort((a, b) => a.tick - b.tick);
  }
}

/**
 * The values that the background is told of: those pointed at, and any that may be the result, while that `isUnread` or
 * beside one that is only a guess.
 */
export function fieldsToSend(message: RecentMessage, pointed: Pointed, isUnread: boolean): FieldValue[] {
  const { fields, answers, statements, amounts } = message;
  const isAnswer = ({ where }: MetField): boolean => answers.includes(where);
  const meaningOf = ({ where }: MetField): string | undefined =>
    Object.hasOwn(pointed, where) ? pointed[where] : undefined;
  const hasGuess =
    !statements.some(({ rounds }) => rounds) && fields.some((field) => /draw|cards/.test(meaningOf(field) ?? ''));
  const small = isUnread || hasGuess;
  // Some of a list of results would pass for all of it.
  const large = small && answers.length > 0 ? fields.filter((field) => !isSmall(field)).map(({ where }) => where) : [];
  const left = [...large, ...(amounts?.withheld ?? [])];
  const wanted = fields.filter((field) => {
    const meaning = meaningOf(field);
    if (meaning === undefined) return small && isAnswer(field) && !left.includes(field.where) && !isCompanion(field);
    return /Seed|commitment/.test(meaning) || isAnswer(field);
  });
  if (wanted.length === 0) return [];
  const sent = wanted.length > MOST_SMALL_VALUES ? wanted.filter(meaningOf) : wanted;
  return sent.length === 0 ? [] : withCompanions(message, sent);
}

/** These values of a message, with the ids and terms that came with them. */
export function withCompanions({ fields, asked = [] }: RecentMessage, sent: readonly FieldValue[]): FieldValue[] {
  const companions = fields.filter((field) => isCompanion(field) && !field.guarded && !sent.includes(field));
  return [...sent, ...companions].map((field) => ({
    where: field.where,
    value: typeof field.value === 'string' && isCompanion(field) ? withoutAddress(field.value) : field.value,
    ...(isAsked(field.value, asked) && { asked: true }),
    ...(field.drawn && { drawn: true }),
  }));
}
