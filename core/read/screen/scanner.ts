import { isElement } from './nodes';

declare const chrome: { dom?: { openOrClosedShadowRoot(element: Element): ShadowRoot | null } };

/** Nodes waiting for a look. Past this, the whole page is looked at afresh instead. */
const MAX_WAITING = 100_000;
const WATCHED = { childList: true, subtree: true, characterData: true, attributes: true };

function shadowOf(element: Element, closedToo: boolean): ShadowRoot | null {
  if (element.shadowRoot || !closedToo || !(element instanceof HTMLElement)) return element.shadowRoot;
  return chrome.dom?.openOrClosedShadowRoot(element) ?? Reflect.get(element, 'openOrClosedShadowRoot') ?? null;
}

/** Visits each element that is new or has changed, shadow roots included, a slice of time at once. */
export class Scanner {
  /** Something changed since this was last reset. */
  changed = false;
  private readonly observer: MutationObserver;
  private readonly hosts = new WeakSet<Element>();
  private readonly elements = new Set<Element>();
  private trees: Node[] = [];
  private walked = new WeakSet<Node>();

  constructor(
    private readonly visit: (element: Element) => void,
    onChange: () => void,
    private readonly onRewrite: () => void,
    /** Whether it matters where this element's style puts it. */
    private readonly isPlaced: (element: Element) => boolean,
  ) {
    this.observer = new MutationObserver((records) => {
      this.note(records);
      onChange();
    });
    this.observer.observe(document, WATCHED);
    this.add(document);
  }

  add(tree: Node): void {
    if (this.trees.length >= MAX_WAITING) this.trees = [document];
    this.trees.push(tree);
    this.walked = new WeakSet();
    this.changed = true;
  }

  addHost(host: Element): void {
    this.hosts.add(host);
    this.add(host);
  }

  stop(): void {
    this.observer.disconnect();
  }

  /** Returns whether all is done. */
  scan(deadline: number): boolean {
    this.note(this.observer.takeRecords());
    for (const element of this.elements) this.visit(element);
    this.elements.clear();
    for (let count = 1, node = this.trees.pop(); node; node = this.trees.pop(), count++) {
      if (node.isConnected && !this.walked.has(node)) this.open(node);
      if (count % 64 === 0 && performance.now() > deadline) return false;
    }
    return true;
  }

  private open(node: Node): void {
    this.walked.add(node);
    if (isElement(node)) {
      this.visit(node);
      const shadow = shadowOf(node, this.hosts.has(node) || node.localName.includes('-'));
      if (shadow) {
        this.observer.observe(shadow, WATCHED);
        this.trees.push(shadow);
      }
    }
    for (let child = (node as Element).lastElementChild; child; child = child.previousElementSibling)
      this.trees.push(child);
  }

  private note(records: readonly MutationRecord[]): void {
    for (const { type, target, addedNodes, attributeName } of records) {
      if (attributeName === 'style' && !/display|visib/.test((target as Element).getAttribute('style') || 'display')) {
        this.changed ||= this.isPlaced(target as Element);
        continue;
      }
      this.changed = true;
      if (target === document) this.onRewrite();
      const element = type === 'characterData' ? target.parentElement : target;
      if (isElement(element)) this.elements.add(element);
      for (const node of addedNodes) if (isElement(node)) this.add(node);
    }
  }
}
