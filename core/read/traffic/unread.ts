import type { Decoded } from '../../decode/wire';
import { FAIRNESS_WORDS } from '../../model/message-limits';
import { Recent } from '../recent';
import { endpointOf } from './intent';
import type { Journal } from './journal';
import type { Asked } from './requests';

/** A heartbeat is a type and a counter or a time. */
const LONGEST_HEARTBEAT = 11;

/** Decides when a message that could not be decoded may have been about the game, which then cannot pass. */
export class Unread {
  /** By socket or endpoint: whether it has told of a game, or else how many commitments there were when it went unread. */
  private readonly sources = new Recent<string, true | number>(200);

  constructor(private readonly journal: Journal) {}

  note(url: string, { unread, text, bytes }: Decoded, own: Asked | undefined): void {
    if (unread === 'opaque' && bytes && bytes.length <= LONGEST_HEARTBEAT) return;
    const source = sourceOf(url);
    const isMove = own?.request.intent === 'bet' || own?.request.intent === 'play';
    if (unread === 'lost' || isMove || this.sources.get(source) === true || FAIRNESS_WORDS.test(text)) this.mark();
    else this.sources.set(source, this.journal.memory.commitments);
  }

  /** This source has told of a game. So may what it said earlier, under the same commitment. */
  told(url: string): void {
    const source = sourceOf(url);
    const { commitments } = this.journal.memory;
    if (commitments > 0 && this.sources.get(source) === commitments) this.mark();
    this.sources.set(source, true);
  }

  private mark(): void {
    this.journal.write({ direction: 'received', statements: [], overflow: true });
  }
}

const sourceOf = (url: string): string => `${url.split('/', 3)[2]} ${endpointOf(url)}`;
