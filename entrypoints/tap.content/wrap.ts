const { apply, construct } = Reflect;
const { then } = Promise.prototype;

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
): void {
  const found = Object.getOwnPropertyDescriptor(owner, name);
  const native = found?.get ?? Reflect.get(owner, name);
  if (typeof native !== 'function') return;
  const wrapped = new Proxy(native, {
    apply(target, self, args): unknown {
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
export function afterNew<T>(name: string, after: (instance: T, args: unknown[]) => void): void {
  const native = Reflect.get(window, name);
  const wrapped = new Proxy(native, {
    construct(target, args, subclass): object {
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
