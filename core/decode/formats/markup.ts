import { Parser } from 'htmlparser2';

export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: Node[];
}
export type Node = Element | string;

const MAX_NESTING = 128;
const MAX_ELEMENTS = 20_000;

/** HTML as a tree, without a DOM. Throws past the limits. */
export function parseMarkup(html: string): Node[] {
  const root: Element = { name: '', attributes: {}, children: [] };
  const open = [root];
  let count = 0;
  const parser = new Parser({
    onopentag(name, attributes): void {
      if (open.length > MAX_NESTING || ++count > MAX_ELEMENTS)
        throw new RangeError('The markup is too large or too deep.');
      const element = { name, attributes, children: [] };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    ontext: (text): unknown => open.at(-1)?.children.push(text),
    onclosetag: (): unknown => open.pop(),
  });
  parser.end(html);
  return root.children;
}

/** Each run of text as one string, however a parser or a template has cut it. */
export function joinRuns(nodes: readonly Node[]): Node[] {
  const joined: Node[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (typeof node === 'string' && typeof last === 'string') joined[joined.length - 1] = last + node;
    else joined.push(node);
  }
  return joined;
}

export const textOf = (node: Node): string => (typeof node === 'string' ? node : node.children.map(textOf).join(''));

/** The outermost elements of these names. */
export function findAll(nodes: readonly Node[], names: RegExp): Element[] {
  return nodes.flatMap((node) =>
    typeof node === 'string' ? [] : names.test(node.name) ? node : findAll(node.children, names),
  );
}
