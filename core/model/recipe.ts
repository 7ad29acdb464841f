import * as z from 'zod/mini';
import { Name } from './values';

/** A scheme as data. */
export const Recipe = z.looseObject({ id: Name });
export type Recipe = z.infer<typeof Recipe>;
