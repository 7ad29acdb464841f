import type { LooseString, Places } from '../../model/reading';
import { labelOf } from '../general/labels';
import { cardOf, isBack } from './cards';
import { holdsLabel, nameOf, readData, readLabelled, readNamed, runsOf } from './labelled';
import { type Field, inPageOrder, isElement, isField } from './nodes';
import { mayCountStock } from './stock';
import { nearestTo } from './typing';
import { mayBeValue, readUnlabelled } from './unlabelled';
import type { Shown } from './values';

/** Elements followed at once, of each kind. */
const MAX_LABELS = 600;
const MAX_CARDS = 500;
const MAX_STOCKS = 20;
const MAX_FIELDS = 50;
const MAX_UNLABELLED = 200;

function follow<T extends Element>(set: Set<T>, element: T, wanted: unknown, limit: number): void {
  if (!wanted) set.delete(element);
  else if (set.size < limit) set.add(element);
}

/** The few elements of a page that matter: labels, values that have none, fields, cards and the stock. */
export class Sightings {
  readonly cards = new Set<Element>();
  readonly backs = new Set<Element>();
  readonly stocks = new Set<Element>();
  /** A label for a seed or a hash had to be passed over. */
  overflow = false;
  private readonly labels = new Set<Element>();
  private readonly unlabelled = new Set<Element>();
  private readonly fields = new Map<Field, string>();

  constructor(private readonly onJson: (text: string) => void) {}

  visit(element: Element): void {
    const { localName } = element;
    if (localName === 'script' && /json/.test(element.getAttribute('type') ?? '')) this.onJson(element.textContent);
    if (/^(?:script|style|noscript|title|option|html|head)$/.test(localName)) return;
    const texts = localName === 'textarea' ? [] : runsOf(element).map(({ text }) => text);
    if (texts.some((text) => /^\s*\{\s*"/.test(text))) this.onJson(element.textContent);
    const named = element.hasAttributes() && (nameOf(element) || readData(element).length > 0);
    const labelled = named || texts.some(holdsLabel);
    if (labelled && this.labels.size >= MAX_LABELS && !this.labels.has(element)) this.makeRoom(texts);
    follow(this.labels, element, labelled, MAX_LABELS);
    follow(this.unlabelled, element, texts.some(mayBeValue), MAX_UNLABELLED);
    follow(this.backs, element, isBack(element), MAX_CARDS);
    follow(this.stocks, element, mayCountStock(element, texts), MAX_STOCKS);
    const isCard = cardOf(element) !== undefined;
    // Where each deal stays on the page, the oldest has been read.
    const [oldest] = isCard && this.cards.size >= MAX_CARDS && !this.cards.has(element) ? this.cards : [];
    if (oldest) this.cards.delete(oldest);
    follow(this.cards, element, isCard, MAX_CARDS);
    if (isField(element) && this.fields.size < MAX_FIELDS && !this.fields.has(element)) this.fields.set(element, '');
  }

  /** The oldest label goes, as on a long list of past bets the newest are the ones that matter. */
  private makeRoom(texts: readonly string[]): void {
    const minor = [...this.labels].find((label) => !label.isConnected || !/seed|hash|commit/i.test(label.textContent));
    if (minor) this.labels.delete(minor);
    else this.overflow ||= texts.some((text) => /seed|commit/i.test(text));
  }

  /** Setting a field's value is no mutation, so fields are compared with what they held. */
  fieldsChanged(): boolean {
    let changed = false;
    for (const [field, held] of this.fields) {
      if (!field.isConnected) this.fields.delete(field);
      else if (field.value !== held) {
        changed = true;
        this.fields.set(field, field.value);
        follow(this.unlabelled, field, field.type !== 'hidden' && mayBeValue(field.value), MAX_UNLABELLED);
      }
    }
    return changed;
  }

  /** The labelled values in page order, and the strings that no label explains. */
  read(places: Places): { shown: Shown[]; loose: (LooseString & { field?: Field })[] } {
    for (const set of [this.labels, this.unlabelled, this.cards, this.backs, this.stocks]) {
      for (const element of set) if (!element.isConnected) set.delete(element);
    }
    const labels = [...this.labels].sort(inPageOrder);
    const shown: Shown[] = [];
    const holders = new Set<Element | null>();
    for (const label of labels) {
      // A value is no label, whatever it says.
      for (const value of holders.has(label) ? [] : readLabelled(label)) {
        shown.push(value);
        holders.add(isElement(value.node) ? value.node : value.node.parentElement);
      }
    }
    const isTaken = (element: Element): boolean => holders.has(element) || holders.has(element.parentElement);
    shown.push(...labels.flatMap((element) => (isTaken(element) ? [] : readNamed(element))));
    const texts = new Set(shown.map(({ text }) => text));
    shown.push(...labels.flatMap(readData).filter(({ text }) => !texts.has(text)));

    const loose = [];
    for (const node of this.unlabelled) {
      const field = isField(node) ? node : undefined;
      const found = readUnlabelled(node).filter(
        ({ text }) => !shown.some((each) => each.text === text && labelOf(each.label).field !== 'hash'),
      );
      const labelFor = (where: string): string | undefined =>
        where === 'deck' ? where : Object.hasOwn(places, where) ? places[where] : undefined;
      for (const { text, where } of found) {
        const label = labelFor(where);
        if (label) shown.push({ label, text, node, field });
        else loose.push({ text, where, field });
      }
      // Reported once, a loose string need not be read again until it changes.
      if (!found.some(({ where }) => labelFor(where))) this.unlabelled.delete(node);
    }
    return { shown: shown.sort((a, b) => inPageOrder(a.node, b.node)), loose };
  }

  /** The fields that may take a client seed, under a label or at a learned place. */
  seedFields(places: Places): Field[] {
    const { shown } = this.read(places);
    const fieldsFor = (name: string): Shown[] =>
      shown.filter(({ label, field }) => field && labelOf(label).field === name);
    const all = fieldsFor('clientSeed');
    // Where a server seed can be typed, the client seed beside it is the site's calculator's.
    const calculators = fieldsFor('serverSeed').flatMap(({ field }) =>
      field && !field.readOnly && !field.disabled ? field : [],
    );
    const ofCalculators = calculators.map((server) =>
      nearestTo(
        server,
        all.flatMap(({ field }) => field ?? []),
      ),
    );
    const labelled = all.filter(({ field }) => !ofCalculators.includes(field));
    const renewing = ({ label }: Shown): number => Number(/new|next/i.test(label));
    return labelled.sort((a, b) => renewing(b) - renewing(a)).flatMap(({ field }) => field ?? []);
  }
}
