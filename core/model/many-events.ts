import * as z from 'zod/mini';
import { RoundEvent, SeriesEvent } from './events';

const MOST_SHAPES = 64;
const shapes = new Map<string, z.ZodMiniType>();

/** A round has thirty optional fields and uses a few. Leaving the absent ones out of its schema halves a restore. */
function schemaFor(value: unknown): z.ZodMiniType {
  if (typeof value !== 'object' || value === null || !('kind' in value) || value.kind !== 'round') return SeriesEvent;
  const keys = Object.keys(value);
  const shape = keys.join();
  if (!shapes.has(shape) && shapes.size < MOST_SHAPES) {
    const fields = Object.entries(RoundEvent.shape).filter(
      ([key, field]) => keys.includes(key) || field.def.type !== 'optional',
    );
    shapes.set(shape, z.object(Object.fromEntries(fields)));
  }
  return shapes.get(shape) ?? SeriesEvent;
}

/** Accepts and gives just what `z.array(SeriesEvent)` does. */
export const ManyEvents = z.pipe(
  z.array(z.unknown()),
  z.transform((values: unknown[], { issues }): SeriesEvent[] =>
    values.map((value, at) => {
      const { data, error } = schemaFor(value).safeParse(value);
      if (error) issues.push({ code: 'custom', input: value, path: [at], message: error.message });
      return data as SeriesEvent;
    }),
  ),
);
