import type { Group, Mixing } from '../../model/mixing';
import type { Arrangement } from '../../model/recipe';
import { allSaid, drawsOnce } from './rule-words';
import { counted, number, sentences } from './words';

/** How many values a group can have, as a site would write it. */
function spanInWords({ digits = 8, below, modulo }: Group): string {
  const limit = Math.min(below ?? Number.POSITIVE_INFINITY, modulo ?? Number.POSITIVE_INFINITY);
  if (digits === 'all') return Number.isFinite(limit) ? number(limit) : '2 to the power of the hash’s bits';
  if (limit < 16 ** digits) return number(limit);
  return digits <= 4 ? number(16 ** digits) : `2^${4 * digits}`;
}

function readingInWords(group: Group, isGenerated: boolean, isOnce: boolean): string {
  const { digits = 8, start = 0, littleEndian, signed, below, modulo, ...rest } = group;
  allSaid(rest);
  const size = digits === 'all' ? 'the whole hash' : counted(digits, 'hex digit');
  const order = littleEndian ? ', lowest byte first' : '';
  let reading = `Read ${size} at a time${isGenerated ? ' of its 32-bit outputs' : ''}`;
  if (isGenerated && digits === 8) reading = `Read ${isOnce ? 'its first output' : 'its outputs in turn'}, of 32 bits`;
  else if (digits === 'all') reading = `Read ${size} as one number`;
  else if (isOnce && below === undefined) reading = `Read ${start === 0 ? 'the first ' : ''}${size} as a number`;
  let limit = '';
  if (below !== undefined)
    limit = isOnce ? `, until they are below ${number(below)}` : `, and skip any that are not below ${number(below)}`;
  return sentences(
    start > 0 && `Pass over the first ${counted(start, 'hex digit')}.`,
    `${reading}${order}${limit}.`,
    signed && 'Take it as a signed number, and drop the sign.',
    modulo !== undefined && `Keep the remainder by ${number(modulo)}.`,
  );
}

/** How a number that was read is brought into a range. */
export function drawInWords(draw: Mixing['draw'], range: string, group: Group = {}): string {
  const span = spanInWords(group);
  switch (draw) {
    case 'scale':
      return `divide by ${span}, multiply by ${range} and round down`;
    case 'scale-inclusive':
      return `divide by ${span}, multiply by ${range} and round down, with an exact whole number going to the one below`;
    case 'scale-to-top':
      return `divide by (${span} − 1), multiply by ${range} and round down`;
    case 'round':
      return `divide by (${span} − 1), multiply by (${range} − 1) and round to the nearest`;
    case 'reject':
      return `keep the remainder by ${range}, but skip a number in the last, incomplete run of ${range} below ${span}`;
    case 'mod':
      return `keep the remainder by ${range}`;
    case 'divide':
      return `keep the remainder by ${range}, and draw the next from the quotient while that lasts`;
    case 'high-bits':
      return `keep as many of its highest bits as ${range} has, and skip it unless they are below ${range}`;
    case 'low-bits':
      return `keep as many of its lowest bits as ${range} − 1 has, and skip it unless they are below ${range}`;
    case 'mod-float':
      return `round to 53 bits, as parseInt does, and keep the remainder by ${range}`;
  }
}

/** Which digits make a number, and where a round takes several, how each is brought into its range. */
export function drawSteps(mixing: Pick<Mixing, 'group' | 'draw' | 'generator'>, arrangement: Arrangement): string[] {
  const { group = {}, draw, generator } = mixing;
  if ('pick' in arrangement && arrangement.pick.startsWith('rotate')) return [];
  if (arrangement.kind === 'bust') return ['Read the first 13 hex digits as a number, and divide by 2^52. That is x.'];
  const reading = readingInWords(group, generator !== undefined, drawsOnce(arrangement));
  if ('pick' in arrangement && arrangement.pick === 'sort') return [reading];
  if (arrangement.kind !== 'curve')
    return drawsOnce(arrangement)
      ? [reading]
      : [reading, `To draw a number below n from one of these, ${drawInWords(draw, 'n', group)}.`];
  const { offset, inverse } = arrangement;
  const dividing = `${offset ? `Add ${offset} and divide` : 'Divide'} by ${spanInWords(group)}`;
  return [reading, `${dividing}. That is ${inverse ? 'u' : 'x'}.`];
}
