import { Recent } from '../recent';
import { type Field, isField } from './nodes';

/** What the user has typed or pasted, which is never the site's word. */
export class Typing {
  private readonly typed = new WeakMap<Field, string>();
  private readonly texts = new Recent<string, true>(200);

  note(target: unknown): void {
    const field = target as Node;
    if (!isField(field)) return;
    this.typed.set(field, field.value);
    if (field.value.length >= 16) this.texts.set(field.value.trim(), true);
  }

  isTypedIn(field: Field | undefined): boolean {
    return field !== undefined && this.typed.get(field) === field.value;
  }

  /** A site's own calculator shows again what was pasted into it. */
  isEcho(text: string): boolean {
    return this.texts.has(text);
  }
}

/** Fills the first field that the user could type in. */
export function fill(fields: readonly Field[], text: string): boolean {
  const field = fields.find((each) => !each.readOnly && !each.disabled && each.checkVisibility());
  if (!field) return false;
  // This world's setter is the native one, so a framework that tracks the value finds that it has changed.
  field.value = text;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return true;
}

/** The field that shares the smallest box with this one, and of several the first that follows it. */
export function nearestTo(field: Field, others: readonly Field[]): Field | undefined {
  for (let box = field.parentElement; box; box = box.parentElement) {
    const inside = others.filter((other) => box?.contains(other));
    if (inside.length > 0)
      return (
        inside.find((other) => field.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING) ?? inside.at(-1)
      );
  }
  return undefined;
}
