import { SPELLINGS } from './spellings';
import { Card } from './table';
import { vocabularyOf } from './vocabulary';

/** The values that a verdict rests on, beside cards. */
const FACTS = new Set(['hash', 'nextHash', 'seed', 'client', 'nonce', 'handNumber', 'pocket', 'roll', 'outcomes']);

/** Puts a site's messages into its words and onto its transport. */
export class Wire {
  /** How many facts and cards the site has sent. The one numbered `style.unreadable` cannot be read. */
  values = 0;
  private tickets = 0;
  private words;

  constructor(private style) {
    this.words = vocabularyOf(style);
  }

  /** A request and its reply. Without `sent` it only looks, and without `reply` it fails with `status`. */
  exchange(page, verb, sent, reply, status = 200) {
    this.request(page, verb, sent)(reply, status);
  }

  /** Sends a request, and returns the way to answer it. */
  request(page, meaning, sent) {
    const { transport } = this.style;
    const verb = this.words.verb(meaning);
    const body = sent && this.encode(sent, false);
    const ticket = ++this.tickets;
    if (transport === 'http') {
      const answer = page.ask(`/api/${verb}`, body);
      return (reply, status = 200) => answer(reply && this.wrapped(reply, status), status);
    }
    const id = transport === 'socket-ids' ? { requestId: ticket } : {};
    const acks = transport === 'socket.io-acks';
    if (transport.startsWith('socket.io')) page.send(`42${acks ? ticket : ''}${JSON.stringify([verb, body ?? {}])}`);
    else page.send({ [this.words.key('type')]: verb, ...id, ...body });
    return (reply, status = 200) => {
      if (!reply) return;
      if (acks) page.push(`43${ticket}${JSON.stringify([this.wrapped(reply, status)])}`);
      else this.frame(page, status === 200 ? `${verb}:${this.words.verb('done')}` : 'error', reply, id, status);
    };
  }

  /** What the site says unasked. Over HTTP the page polls for it. */
  push(page, meaning, message) {
    if (this.style.transport === 'http') this.exchange(page, meaning, undefined, message);
    else this.frame(page, this.words.verb(meaning), message);
  }

  private frame(page, type, message, id = {}, status = 200) {
    const body = this.wrapped(message, status);
    if (this.style.transport.startsWith('socket.io')) page.push(`42${JSON.stringify([type, body])}`);
    else page.push({ [this.words.key('type')]: type, ...id, ...body });
  }

  private wrapped(message, status) {
    const { wrapper } = this.style;
    const body = this.encode(message, true);
    return wrapper && status === 200 ? { ok: true, [this.words.key(wrapper)]: body } : body;
  }

  private spoilt(value, received) {
    return received && this.values++ === this.style.unreadable ? { sealed: '\uFFFD\uFFFD' } : value;
  }

  private card(card, received) {
    const { faceDown, spelling } = this.style;
    const { card: spell, joker, back } = SPELLINGS[spelling];
    if (card.faceDown && faceDown !== 'clear') return faceDown === 'placeholder' ? back : undefined;
    return this.spoilt(card.name === 'JK' ? joker : spell(card), received);
  }

  /** `fair` and `table` group a message's fields, on the sites that nest them. */
  private encode(value, received) {
    if (value instanceof Card) return this.card(value, received);
    if (Array.isArray(value))
      return value.map((each) => this.encode(each, received)).filter((each) => each !== undefined);
    if (value === null || typeof value !== 'object') return value;
    const encoded = {};
    for (const [meaning, each] of Object.entries(value)) {
      if (each === undefined) continue;
      const inner = FACTS.has(meaning) ? this.spoilt(each, received) : this.encode(each, received);
      const isGroup = meaning === 'fair' || meaning === 'table';
      if (isGroup && Object.keys(inner).length === 0) continue;
      const fields = isGroup && !this.style.nested ? inner : { [this.words.key(meaning)]: inner };
      // No site gives two fields of one object the same name.
      for (const [key, field] of Object.entries(fields)) encoded[key in encoded ? `${key}2` : key] = field;
    }
    return encoded;
  }
}
