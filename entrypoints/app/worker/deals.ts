import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { SeriesEvent } from '../../../core/model/events';
import { addressName } from '../../../core/model/game-names';
import { sha256Text } from '../../../core/schemes/commitments';
import { dailySeeds, parseDaily } from '../../../core/schemes/daily';
import { CANDIDATE_DECKS } from '../../../core/schemes/decks';
import { SUITED_V1, SUITED_V2 } from '../../../core/schemes/suited/shuffle';
import { inspect } from '../../../core/ui/actions/inspect';
import type { Snapshot } from '../../../core/ui/app/series/source';
import type { Daily, DailyDeal } from '../../../core/ui/app/tools/daily-view';
import type { SampleKind } from '../../../core/ui/app/welcome';
import { show } from './shown';

export function dailyDeal({ date, game, deck, hand }: Daily): DailyDeal | undefined {
  const seeds = dailySeeds(date, addressName(game));
  if (!parseDaily(seeds.serverSeed) || !/^[1-9]\d{0,8}$/.test(hand.trim())) return undefined;
  const nonce = Number(hand) - 1;
  const scheme = seeds.scheme === SUITED_V1.id ? SUITED_V1 : SUITED_V2;
  const round = { params: { deck: [...(CANDIDATE_DECKS[deck] ?? [])] } };
  const got = scheme.dealer(seeds.serverSeed).deal(seeds.clientSeed, nonce, round);
  return {
    ...seeds,
    partlyPublished: scheme.variants(round).length > 0,
    report: { index: nonce, number: nonce + 1, nonce, status: 'matched', time: 0, view: 'cards', got, differences: [] },
  };
}

const HANDS = 3;
const randomHex = (bytes: number): string => bytesToHex(randomBytes(bytes));

/** Plays a game from fresh seeds, cheats if asked to, and gives it to the same audit as any other. It is not stored. */
export async function sample(kind: SampleKind, now: number): Promise<Snapshot> {
  const [promised, clientSeed] = [randomHex(32), randomHex(16)];
  const used = kind === 'swapped-seed' ? randomHex(32) : promised;
  const at = (seq: number): { seq: number; time: number } => ({ seq, time: now - (HANDS + 3 - seq) * 40_000 });
  const hands = Array.from({ length: HANDS }, (_, nonce): SeriesEvent => {
    const deck = SUITED_V2.dealer(used).deal(clientSeed, nonce, {}) as string[];
    const stacked = kind === 'stacked-hand' && nonce === 1;
    const outcome = stacked ? deck.with(2, deck[40] as string).with(40, deck[2] as string) : [...deck];
    return { kind: 'round', ...at(3 + nonce), began: 2 + nonce, nonce, outcome };
  });
  const events: SeriesEvent[] = [
    { kind: 'commitment', ...at(1), hash: sha256Text(promised), via: 'network' },
    { kind: 'status', ...at(1), scheme: SUITED_V2.id },
    { kind: 'client-seed', ...at(2), seed: clientSeed, by: 'player' },
    { kind: 'client-seed', ...at(2), seed: clientSeed, by: 'site' },
    ...hands,
    {
      kind: 'reveal',
      ...at(HANDS + 3),
      seed: used,
      via: 'network',
      shownHash: used === promised ? undefined : sha256Text(used),
    },
  ];
  return show(await inspect({ id: `sample-${clientSeed}`, source: 'captured', events }, []));
}
