// Reading a page's object can run the page's code: a getter, a `toString`, a `toJSON`. The tap must not be the cause,
// so the browser is given a stand-in that notes what the browser reads, and the tap looks only at the notes.
const { get } = Reflect;
const { entries, fromEntries, getOwnPropertyDescriptors } = Object;
const texts = new WeakMap<object, string>();
const options = new WeakMap<object, Map<PropertyKey, unknown>>();

const isObject = (value: unknown): value is object => Object(value) === value;

/** A stand-in for an argument that the browser turns into text. */
export function notingText(value: unknown): unknown {
  if (!isObject(value)) return value;
  const standIn = {
    toString(): string {
      const text = `${value}`;
      texts.set(standIn, text);
      return text;
    },
  };
  return standIn;
}

export const notedText = (value: unknown): string | undefined => (isObject(value) ? texts.get(value) : String(value));

/** A stand-in for an object of options. */
export function notingOptions(value: unknown): unknown {
  if (!isObject(value)) return value;
  const read = new Map<PropertyKey, unknown>();
  const standIn = new Proxy(value, { get: (_, key): unknown => read.set(key, get(value, key)).get(key) });
  options.set(standIn, read);
  return standIn;
}

export const notedOption = (standIn: unknown, key: string): unknown => options.get(standIn as object)?.get(key);

/** A copy without getters and methods, for a value that goes to the page's own code and can have no stand-in. */
export function dataOf(value: unknown): unknown {
  if (typeof value === 'function') return undefined;
  if (!isObject(value)) return value;
  const fields = entries(getOwnPropertyDescriptors(value)).filter(([, field]) => field.enumerable);
  const data = fields.map(([key, field]) => [key, dataOf(field.value)] as const);
  return Array.isArray(value) ? data.map(([, item]) => item) : fromEntries(data);
}
