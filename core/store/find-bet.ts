import { Chunk, database } from './database';

const CHUNKS_AT_ONCE = 200;

/** The series that hold a round with this id. No index has the ids, so it reads every chunk, as text. */
export async function findBet(id: string): Promise<string[]> {
  const db = await database();
  const [written, found] = [`"id":${JSON.stringify(id)}`, new Set<string>()];
  for (let after: IDBKeyRange | null = null; ; ) {
    const { store } = db.transaction('chunks');
    const [keys, values]: [IDBValidKey[], unknown[]] = await Promise.all([
      store.getAllKeys(after, CHUNKS_AT_ONCE),
      store.getAll(after, CHUNKS_AT_ONCE),
    ]);
    if (keys.length === 0) return [...found];
    for (const value of values) {
      const chunk = Chunk.safeParse(value).data;
      if (chunk?.json.includes(written)) found.add(chunk.series);
    }
    after = IDBKeyRange.lowerBound(keys.at(-1), true);
  }
}
