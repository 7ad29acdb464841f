import { counted, number } from '../../sentences/words';
import type { Outcome } from '../parts/job-status';

const REFUSALS = {
  'not-a-chain': 'This scheme has no hash chain.',
  'no-end': 'No end is known for this chain. Enter the one that the operator published.',
  'bad-seed': 'The round’s hash is not one of this chain’s.',
  'too-many-links': 'That is more links than any chain has.',
};

type Walk = { status: 'reached' | 'not-reached'; links: number } | { status: 'refused'; reason: keyof typeof REFUSALS };

export function walked(walk: Walk, published: boolean): Outcome {
  if (walk.status === 'refused') return { tone: 'incomplete', text: REFUSALS[walk.reason] };
  const end = published ? 'the published end of the chain' : 'the end that you entered';
  if (walk.status === 'reached') {
    return {
      tone: 'reproduced',
      text: `This round is ${counted(walk.links, 'link')} from ${end}. A checkpoint is kept, so the next round costs one hash.`,
    };
  }
  return {
    tone: 'incomplete',
    text: `${counted(walk.links, 'link')} did not lead to ${end}. The hash may be mistyped or from another game, or the operator may have begun a new chain.`,
  };
}

export const linksWalked = (links: number, most: number): string => `${number(links)} of at most ${number(most)} links`;
export const blocksSearched = (blocks: number): string => `${counted(blocks, 'block')} searched`;
