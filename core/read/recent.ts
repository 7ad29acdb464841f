/** A map that forgets its oldest entry when full, so that no page can make it grow without end. */
export class Recent<K, V> extends Map<K, V> {
  constructor(private readonly limit: number) {
    super();
  }

  override set(key: K, value: V): this {
    if (this.size >= this.limit && !this.has(key)) this.delete(this.keys().next().value as K);
    return super.set(key, value);
  }
}

/** Remembers a function's recent results. Pages use the same few keys and labels over and over. */
export function remembered<V>(compute: (text: string) => V): (text: string) => V {
  const results = new Recent<string, V>(2000);
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      result = compute(text);
      results.set(text, result);
    }
    return result;
  };
}
