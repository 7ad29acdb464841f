import { uses } from '../model/mixing';
import type { Arrangement, Quantity, Recipe } from '../model/recipe';
import type { ParamSpec } from './scheme';

const ACTIONS: ParamSpec = { name: 'actions', kind: 'list', required: false };
const HELD: ParamSpec = { name: 'held', kind: 'list', required: false };

function quantitiesOf(arrangement: Arrangement): (Quantity | 'endless' | undefined)[] {
  return [
    'items' in arrangement && 'size' in arrangement.items ? arrangement.items.size : undefined,
    'range' in arrangement ? arrangement.range : undefined,
    'count' in arrangement ? arrangement.count : undefined,
    'rows' in arrangement ? arrangement.rows : undefined,
  ];
}

/** The parameters that a recipe reads from a round. */
export function paramsOf(recipe: Recipe): ParamSpec[] {
  const { arrangement, published } = recipe;
  const specs = new Map<string, ParamSpec>();
  const usual = arrangement.kind === 'number' ? arrangement.usualRanges?.[0] : undefined;
  for (const quantity of quantitiesOf(arrangement)) {
    if (typeof quantity !== 'object' || specs.has(quantity.param)) continue;
    const { param: name, values } = quantity;
    specs.set(
      name,
      values
        ? { name, kind: 'text', required: true, choices: Object.keys(values) }
        : { name, kind: 'number', required: usual === undefined, usual },
    );
  }
  const all = [...specs.values()];
  if (arrangement.kind === 'blackjack') all.push(ACTIONS);
  if (arrangement.kind === 'video-poker') all.push(HELD);
  if (uses(recipe, 'salt')) all.push({ name: 'salt', kind: 'text', required: !published, usual: published?.salt });
  if (uses(recipe, 'drand')) all.push({ name: 'drandSignature', kind: 'text', required: true });
  if ('chain' in recipe.commitment) all.push({ name: 'links', kind: 'number', required: false });
  return all;
}
