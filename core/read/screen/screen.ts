import { labelOf } from '../general/labels';
import { Recent } from '../recent';
import { SHADOW_EVENT } from '../tap-message';
import { mentionsOf } from '../traffic/intent';
import type { Journal } from '../traffic/journal';
import type { Traffic } from '../traffic/traffic';
import { Display, type Occasion } from './display';
import { Scanner } from './scanner';
import { panelsOf } from './sections';
import { Sightings } from './sightings';
import { stockCount } from './stock';
import { Table } from './table';
import { fill, Typing } from './typing';
import type { Shown } from './values';

const SLICE_MS = 12;
/** Unasked, the screen is read for at most this share of the time, after a first burst. */
const TIME_SHARE = 0.1;
const BURST_MS = 150;
const SETTLE_MS = 600;
const POLL_MS = 200;

/** Decides when to look at the page: after each change, before anything else is dated, and once it has settled. */
export class Screen {
  private readonly sightings: Sightings;
  private readonly scanner: Scanner;
  private readonly display: Display;
  private readonly table = new Table();
  private readonly typing = new Typing();
  private readonly embedded = new Recent<string, true>(20);
  private allowance = BURST_MS;
  private backs = 0;
  private lookedAt = 0;
  private looking = false;
  private resuming?: ReturnType<typeof setTimeout>;
  private settling?: ReturnType<typeof setTimeout>;

  /** `listen` adds the caller's listeners to the window, and is called again whenever `document.open` has wiped them. */
  constructor(
    private readonly journal: Journal,
    private readonly traffic: Traffic,
    private readonly signal: AbortSignal,
    listen: () => void,
  ) {
    const listenToAll = (): void => {
      listen();
      const types = ['input', 'submit', 'pointerdown', 'keydown', 'click', 'transitionend', SHADOW_EVENT];
      for (const type of types) addEventListener(type, this, { capture: true, signal });
    };
    this.display = new Display(journal, () => mentionsOf(location.href));
    this.sightings = new Sightings((text) => this.readEmbedded(text));
    this.scanner = new Scanner(
      (element) => this.sightings.visit(element),
      () => this.lookSoon(),
      listenToAll,
      (element) => this.table.placed.has(element),
    );
    journal.catchUp = (): void => this.settle('event');
    const polling = setInterval(() => this.lookSoon(), POLL_MS);
    signal.addEventListener('abort', () => {
      clearInterval(polling);
      this.scanner.stop();
    });
    listenToAll();
  }

  handleEvent(event: Event): void {
    const target = event.composedPath()[0];
    if (target instanceof HTMLInputElement && target.type === 'password') this.journal.password = target.value;
    if (event.type === 'input') this.typing.note(target);
    else if (event.type === 'transitionend')
      this.scanner.changed ||= target instanceof Element && this.table.placed.has(target);
    else if (event.type === SHADOW_EVENT && target instanceof Element) {
      this.scanner.addHost(target);
      queueMicrotask(() => this.lookSoon());
    } else if (event.type === 'submit' && target instanceof HTMLFormElement) {
      // If the page does not send the form itself, the browser will, and the tap cannot see that.
      addEventListener('submit', () => event.defaultPrevented || this.readForm(target), { once: true });
    } else this.settle('event');
  }

  /** Reports all that the page shows, without waiting any longer. */
  settle(occasion: Occasion = 'leaving'): void {
    if (this.looking) return;
    const { settling } = this;
    this.look();
    // A look that finds a change starts the wait again.
    if (occasion !== 'still' || settling === this.settling) this.display.settle(occasion);
  }

  lookAgain(): void {
    this.scanner.add(document);
    this.lookSoon();
  }

  fillSeed(seed: string): boolean {
    this.look();
    return fill(this.sightings.seedFields(this.journal.places), seed);
  }

  private readForm(form: HTMLFormElement): void {
    const text = JSON.stringify(Object.fromEntries(new FormData(form)));
    const url = URL.parse(form.getAttribute('action') ?? '', document.baseURI)?.href ?? '';
    this.traffic.take({ kind: 'request', id: 'form', detail: 'POST', url, text });
  }

  private readEmbedded(text: string): void {
    if (this.embedded.has(text)) return;
    this.embedded.set(text, true);
    this.traffic.take({ kind: 'event', id: '', detail: '', url: location.href, text });
  }

  private lookSoon(): void {
    const now = performance.now();
    this.allowance = Math.min(BURST_MS, this.allowance + (now - this.lookedAt) * TIME_SHARE);
    this.lookedAt = now;
    if (this.signal.aborted || this.resuming) return;
    const done = this.allowance > 0 && this.look();
    this.allowance -= performance.now() - now;
    if (done) return;
    const resume = (): void => {
      this.resuming = undefined;
      this.lookSoon();
    };
    this.resuming = setTimeout(resume, Math.max(0, -this.allowance / TIME_SHARE));
  }

  /** Returns whether the whole page has been looked at. A panel that is half scanned is not read. */
  private look(): boolean {
    const { scanner, sightings, journal } = this;
    this.looking = true;
    try {
      if (!scanner.scan(performance.now() + SLICE_MS)) return false;
      if (!sightings.fieldsChanged() && !scanner.changed) return true;
      scanner.changed = false;
      const { shown, loose } = sightings.read(journal.places);
      const waiting = this.display.look({
        panels: panelsOf(shown.flatMap((value) => this.siteWord(value) ?? [])),
        cards: this.table.read(sightings.cards, stockCount(sightings.stocks)),
        loose: loose.flatMap(({ text, where, field }) => (this.typing.isTypedIn(field) ? [] : { text, where })),
        overflow: sightings.overflow,
      });
      sightings.overflow = false;
      // A deal is still going on while cards are laid face down.
      const dealing = sightings.backs.size > this.backs;
      this.backs = sightings.backs.size;
      if (waiting || dealing) {
        clearTimeout(this.settling);
        this.settling = setTimeout(() => this.settle('still'), SETTLE_MS);
      }
      return true;
    } finally {
      this.looking = false;
    }
  }

  /** The value as the site states it; undefined if it is the user's own, a draft, or prose under a heading. */
  private siteWord(value: Shown): Shown | undefined {
    const { label, text, field } = value;
    if (text === '' || this.typing.isTypedIn(field)) return undefined;
    if (labelOf(label).field !== 'clientSeed') {
      if (this.typing.isEcho(text)) return undefined;
    } else if (
      field ? !field.readOnly && !field.disabled && /new|next/i.test(label) : /…|\.{3}|(?:\S+\s){4}/.test(text)
    ) {
      return undefined;
    }
    return { ...value, text: this.journal.memory.exact(text) };
  }
}
