import { labelOf } from '../general/labels';
import { isLabel, pairsInLine } from '../general/text';
import { isField, isText, namesOf, piecesOf, runFrom } from './nodes';
import { completed, nodeAfter, type Shown, valueIn } from './values';

const LABEL_WORDS =
  /seed|secret|hash|commit|nonce|hand|deck|cards|round|shuffle|version|result|outcome|pocket|roll|number|game|match|table|scheme/i;
/** Fields that an id or a class can be trusted to name. */
const NAMED_FIELDS = /^(?:commitment|commit|serverSeed|clientSeed|hash|seed|nonce|version|gameId|deck)$/;
const MAX_ROWS = 200;

/** The runs of text directly in an element, with the last node of each. */
export function runsOf(element: Element): { text: string; last: Node }[] {
  const runs = [];
  // Only a list has more children than this, and its own text labels nothing.
  for (let node = element.firstChild, count = 0; node && count < 100; node = node.nextSibling, count++) {
    if (!isText(node)) continue;
    const run = runFrom(node);
    if (/\S/.test(run.text)) runs.push(run);
    node = run.last;
  }
  return runs;
}

export function holdsLabel(text: string): boolean {
  return (
    LABEL_WORDS.test(text) && text.split('\n').some((line) => isLabel(line.trim()) || pairsInLine(line).length > 0)
  );
}

/** The values under a table's column heading, one for each row. */
function columnUnder(label: string, heading: Element): Shown[] | undefined {
  const cell = heading.closest<HTMLTableCellElement>('th,thead td');
  const row = cell?.closest('tr');
  if (!cell || !row || (row.querySelector('td') && !row.closest('thead'))) return undefined;
  const rows = [...(row.closest('table')?.rows ?? [])].slice(row.rowIndex + 1, row.rowIndex + 1 + MAX_ROWS);
  return rows.flatMap(({ cells }) => {
    const below = cells[cell.cellIndex];
    // A cell may label its values itself: `Server: … User seed: …` under the heading "Seeds".
    const hasLabels = below && runsOf(below).some(({ text }) => /\p{L}[:：]\s*$/u.test(text));
    return (below && !hasLabels && valueIn(label, below)) || [];
  });
}

function valuesAfter(label: string, last: Node, element: Element): Shown[] {
  let next = nodeAfter(last);
  // The label may go on in an element of its own: "Server seed <small>(hashed)</small>".
  const rest = next ? piecesOf(next).join(' ') : '';
  if (next && /^\(.*\):?$|^hash(?:ed)?:?$/i.test(rest) && isLabel(`${label} ${rest}`) && !label.endsWith(':')) {
    [label, next] = [`${label} ${rest}`, nodeAfter(next)];
  }
  const control = element.closest('label')?.control;
  const target = control && isField(control) ? control : next;
  return columnUnder(label, element) ?? [(target && valueIn(label, target)) ?? []].flat();
}

/** The values that the element's own text labels, in the same run of text or after it. */
export function readLabelled(element: Element): Shown[] {
  if (element.closest('button,option,nav,[role=tab],label:has([type=radio],[type=checkbox])')) return [];
  const inProse =
    element.parentElement && runsOf(element.parentElement).some(({ text }) => /(?:\p{L}+ ){6}/u.test(text));
  if (inProse && !/:|[\da-f]{32}/.test(element.textContent) && element.matches('b,strong,em,i,a,code')) return [];
  const preformatted = element.closest('pre,code') !== null;
  return runsOf(element).flatMap(({ text, last }) => {
    const lines = text.split('\n').filter((line) => line.trim());
    const whole = text.replace(/\s*\n\s*/g, ' ').trim();
    const pairs = preformatted ? lines.flatMap((line) => pairsInLine(line.trim())) : pairsInLine(whole);
    const open = pairs.at(-1)?.[1] === '' ? `${pairs.pop()?.[0]}:` : pairs.length === 0 && isLabel(whole) && whole;
    const shown = pairs.map(([label, value]) => completed(label, value.replace(/ \(.*\)$/, ''), last));
    // `<code id=clientSeed>my-seed</code>` is a value, however much it looks like a label.
    if (!open || (element.matches('code') && nameOf(element))) return shown;
    // It may also begin in one: "<b>Next</b> server seed hash".
    const before =
      element.firstElementChild?.nextSibling === last ? element.firstElementChild.textContent.slice(0, 20) : '';
    return [
      ...shown,
      ...valuesAfter(before && isLabel(`${before} ${open}`) ? `${before} ${open}` : open, last, element),
    ];
  });
}

/** The label that an element's attributes give it, where no visible one does. */
export function nameOf(element: Element): string | undefined {
  const names = [...namesOf(element), element.getAttribute('placeholder') ?? ''].filter((name) =>
    LABEL_WORDS.test(name),
  );
  const labelledBy = element.getAttribute('aria-labelledby');
  const label = labelledBy ? (element.getRootNode() as Document).getElementById?.(labelledBy)?.textContent : undefined;
  return [label ?? '', ...names, ...(names.length ? element.classList : [])].find((name) =>
    NAMED_FIELDS.test(labelOf(name).field ?? ''),
  );
}

/** Values kept in attributes such as `data-server-seed-hash`. */
export function readData(element: Element): Shown[] {
  const shown = element
    .getAttributeNames()
    .filter((name) => name.startsWith('data-') && NAMED_FIELDS.test(labelOf(name.slice(5)).field ?? ''))
    .map((name) => ({ label: name.slice(5), text: element.getAttribute(name) ?? '', node: element }));
  return shown.some(({ label }) => labelOf(label).cues.fair) ? shown : [];
}

export function readNamed(element: Element): Shown[] {
  const name = element.matches('button,label,a,form,h1,h2,h3,h4,dt,th') ? undefined : nameOf(element);
  // A wrapper may carry the name too, and then holds more than the value.
  const plain = name && (labelOf(name).field === 'deck' || piecesOf(element).length === 1);
  return [(plain && valueIn(name, element)) || []].flat();
}
