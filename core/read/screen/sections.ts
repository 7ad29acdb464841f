import { cuesOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { groupPairs, isLabel } from '../general/text';
import { ancestorsOf, isElement, namesOf } from './nodes';
import type { Shown } from './values';

const HEADING = 'h1,h2,h3,h4,h5,h6,legend,caption,summary,header,[role=heading],[class*=title],[class*=heading]';
const BOUNDARY = 'section,article,aside,dialog,fieldset,details,[role=dialog]';

/** What a heading or a container's name says of its contents, as a key that the general reader understands. */
function meaningOf(name: string): string | undefined {
  const cues = cuesOf(name);
  if (cues.strangers || /example|verifier|calculator|verif\w+ tool/i.test(name)) return 'others';
  if (cues.past && !/export/i.test(name)) return 'history';
  if (cues.previous && !/last.?(?:hand|deal|result|spin|roll|bet|trick|move)/i.test(name)) return 'previous';
  if (cues.next && (cues.fair || /pair|rotat|^\W*next\W*$/i.test(name))) return 'next';
  return /\b(?:active|current)\b/i.test(name) && /seed|pair|game|^\w+$/i.test(name) ? 'fair' : undefined;
}

function headingBefore(element: Element): string | undefined {
  let sibling = element.previousElementSibling;
  for (let count = 0; sibling && count < 30; sibling = sibling.previousElementSibling, count++) {
    // A heading above a list is that list's.
    if (sibling.matches('ul,ol,table')) return undefined;
    const text = sibling.childElementCount > 3 ? '' : sibling.textContent.trim();
    if (!text || text.length > 60 || sibling.matches('button,a') || sibling.querySelector('button,a')) continue;
    const opens = !sibling.previousElementSibling && /^[\p{L} ]+$/u.test(text) && !isLabel(text) && meaningOf(text);
    if (sibling.matches(HEADING) ? !isLabel(text) || labelOf(text).field === 'game' : opens) return text;
  }
  return undefined;
}

/** The kind of section that a node lies in: the nearest heading or container that says so decides. */
export function sectionOf(node: Node): string {
  let [enclosed, fair] = [false, false];
  for (const element of [...(isElement(node) ? [node] : []), ...ancestorsOf(node, 8)]) {
    if (element.localName === 'body') break;
    enclosed ||= element.matches(BOUNDARY);
    const heading = enclosed ? undefined : headingBefore(element);
    const names = [...namesOf(element).filter((name) => name !== 'active'), heading ?? ''];
    const meaning = names.map(meaningOf).find(Boolean);
    if (meaning) return meaning;
    fair ||= names.some((name) => cuesOf(name).fair);
    // A heading further out may belong to a neighbour.
    if (heading && !element.parentElement?.matches('li,tr,article')) enclosed = true;
  }
  return fair ? 'fair' : '';
}

const slotOf = ({ label }: Shown): string => {
  const { field, tense } = labelOf(label);
  return `${tense === 'active' ? undefined : tense} ${field}`;
};

/** Each value's panel: the largest part of the page around it in which no label has two values. */
function byPanel(values: readonly Shown[]): Shown[][] {
  const lineages = values.map(({ node }) => ancestorsOf(node));
  const slots = new Map<Element, Map<string, string>>();
  const divided = new Set<Element>();
  values.forEach((value, place) => {
    const slot = slotOf(value);
    const isCell = isElement(value.node) && value.node.localName === 'td';
    if (!isCell && !/ (?:commit|hash|serverSeed|seed|clientSeed|gameId|nonce|deck)/.test(slot)) return;
    for (const ancestor of lineages[place] ?? []) {
      const held = slots.get(ancestor) ?? new Map<string, string>();
      if ((held.get(slot) ?? value.text) !== value.text) divided.add(ancestor);
      slots.set(ancestor, held.set(slot, value.text));
    }
  });
  const panelOf = (lineage: Element[] = []): Element | undefined =>
    lineage.findLast((each) => !divided.has(each)) ?? lineage[0];
  return [...Map.groupBy(values, (_, place) => panelOf(lineages[place])).values()];
}

/** The values, in page order, as one object for each panel. */
export function panelsOf(values: readonly Shown[]): Record<string, unknown>[] {
  const sections = Map.groupBy(values, ({ node }) => sectionOf(node).replace('fair', ''));
  return [...sections].flatMap(([section, inSection]) =>
    byPanel(inSection).flatMap((panel) => {
      const key =
        section ||
        (panel.some(({ node, label }) => labelOf(label).field === 'hash' && sectionOf(node)) ? 'fair' : 'data');
      return groupPairs(panel.map(({ label, text }) => [label, text])).map((group) => ({ [key]: group }));
    }),
  );
}
