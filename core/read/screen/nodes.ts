export type Field = HTMLInputElement | HTMLTextAreaElement;

export const isElement = (node: Node | null): node is Element => node?.nodeType === Node.ELEMENT_NODE;
export const isText = (node: Node | null): node is Text => node?.nodeType === Node.TEXT_NODE;
export const isField = (node: Node | null): node is Field =>
  isElement(node) &&
  (node.localName === 'textarea' ||
    (node.localName === 'input' && /^(?:text|search|number|hidden)$/.test((node as Field).type)));

/** Controls and ornaments that stand between a label and its value, or beside the value. */
export const isOrnament = (node: Node): boolean =>
  isElement(node) &&
  node.matches('button,svg,img,br,wbr,script,style,template,[role=tooltip],[role=button],[class*=icon],i:empty');

/** The parent element, across the edge of a shadow root. */
export function parentOf(node: Node): Element | undefined {
  return node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
}

export function ancestorsOf(node: Node, limit = 64): Element[] {
  const ancestors: Element[] = [];
  for (let at = parentOf(node); at && ancestors.length < limit; at = parentOf(at)) ancestors.push(at);
  return ancestors;
}

export function inPageOrder(a: Node, b: Node): number {
  if (a.getRootNode() !== b.getRootNode()) {
    const outermost = (node: Node): Node => {
      const host = (node.getRootNode() as ShadowRoot).host;
      return isElement(host) ? outermost(host) : node;
    };
    [a, b] = [outermost(a), outermost(b)];
  }
  if (a === b) return 0;
  return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

/** Classes such as `last:mb-0`, `my-2` and `order-1` are about layout. */
const UTILITY_CLASS =
  /(?<!\S)(?:\S*:\S*|-?(?:my|me|order|self)-(?:\d|auto|first|last|start|center|end)\S*|last)(?!\S)/g;

/** The names that the page's author gave an element. */
export const namesOf = (element: Element): string[] =>
  ['aria-label', 'id', 'name', 'data-testid', 'data-field', 'data-label', 'data-role', 'data-zone', 'class'].flatMap(
    (name) =>
      (name === 'class' ? element.getAttribute(name)?.replace(UTILITY_CLASS, '') : element.getAttribute(name)) || [],
  );

const MAX_PIECES = 1000;

/** The pieces of text and the fields in a node, in order. Neighbouring text nodes are one piece. */
export function piecesOf(node: Node, pieces: (string | Field)[] = []): (string | Field)[] {
  if (isField(node)) pieces.push(node);
  else if (isText(node)) {
    const text = runFrom(node).text.trim();
    if (text) pieces.push(text);
  } else if (isElement(node)) {
    for (
      let child = (node.shadowRoot ?? node).firstChild;
      child && pieces.length < MAX_PIECES;
      child = child.nextSibling
    ) {
      if (!isOrnament(child)) piecesOf(child, pieces);
      if (isText(child)) child = runFrom(child).last;
    }
  }
  return pieces;
}

/** The text from this node up to the next element. Frameworks split text, and put comments between the parts. */
export function runFrom(first: Text): { text: string; last: ChildNode } {
  let [text, last]: [string, ChildNode] = [first.data, first];
  for (let next = first.nextSibling; next && !isElement(next); next = next.nextSibling) {
    if (isText(next)) text += next.data;
    last = next;
  }
  return { text, last };
}
