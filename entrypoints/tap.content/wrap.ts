const { apply, construct } = Reflect;
const { then } = Promise.prototype;

/** For each argument in turn, what the native code is given in its place. */
export type StandIns = readonly ((argument: unknown) => unknown)[];

const replaced = (args: unknown[], standIns: StandIns): unknown[] =>
  args.map((argument, at) => (standIns[at] ? standIns[at](argument) : argument));

/** The browser's own getter, which neither a subclass nor the page can have replaced. */
export function nativeGetter<T extends object, Key extends keyof T>(prototype: T, key: Key): (self: unknown) => T[Key] {
  const getter = Object.getOwnPropertyDescriptor(prototype, key)?.get as () => T[Key];
  return (self) => apply(getter, self, []);
}

/** No fault of the tap may reach the page. */
export function quietly(work: () => void): void {
  try {
    work();
  } catch {
    // The message goes unseen.
  }
}

/**
 * Calls `after` each time the method has returned; what `after` returns, if anything, becomes the result. The native
 * method runs first and throws as it always did, and a proxy keeps its name, length and native look.
 */
export function afterCall<Self, Result>(
  owner: object,
  name: PropertyKey,
  after: (self: Self, args: unknown[], result: Result) => unknown,
  standIns: StandIns = [],
): void {
  const found = Object.getOwnPropertyDescriptor(owner, name);
  const native = found?.get ?? Reflect.get(owner, name);
  if (typeof native !== 'function') return;
  const wrapped = new Proxy(native, {
    apply(target, self, given): unknown {
      const args = replaced(given, standIns);
      let result = apply(target, self, args);
      quietly(() => {
        result = after(self, args, result as Result) ?? result;
      });
      return result;
    },
  });
  const inherited = { configurable: true, writable: true };
  Object.defineProperty(owner, name, found?.get ? { get: wrapped } : { ...(!found && inherited), value: wrapped });
}

/** Calls `after` with each new instance, of a subclass too, before the page can add a listener to it. */
export function afterNew<T>(
  name: string,
  after: (instance: T, args: unknown[]) => void,
  standIns: StandIns = [],
): void {
  const native = Reflect.get(window, name);
  const wrapped = new Proxy(native, {
    construct(target, given, subclass): object {
      const args = replaced(given, standIns);
      const instance = construct(target, args, subclass);
      quietly(() => after(instance, args));
      return instance;
    },
  });
  Object.defineProperty(native.prototype, 'constructor', { value: wrapped });
  Object.defineProperty(window, name, { value: wrapped });
}

/** A promise that settles as this one does, once the tap has seen how. An unhandled rejection stays unhandled. */
export function observed<T>(promise: Promise<T>, seen: (value: T) => void, failed?: () => void): Promise<T> {
  return apply(then, promise, [
    (value: T): T => {
      quietly(() => seen(value));
      return value;
    },
    (error: unknown): never => {
      if (failed) quietly(failed);
      throw error;
    },
  ]);
}
