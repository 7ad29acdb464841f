import protobuf from 'protobufjs';
import { Casino, PRIVATE } from './casino';
import { bcGameRecord } from './records';

const { root } = protobuf.parse(`
  syntax = "proto3";
  message Result { sint32 code = 1; string message = 2; bytes data = 3; }
  message Pair { sint64 id = 1; string hash = 2; string clientSeed = 3; sint32 played = 4; }
  message Pairs { Pair active = 1; Pair next = 2; }
  message Change { string game = 1; string clientSeed = 2; }
  message Stake { string currency = 1; string amount = 2; }
  message Draw { repeated sint32 held = 1; }
  message Hand { sint32 active = 1; repeated sint32 ten = 3; repeated sint32 hand = 4; }
  message Bet { string id = 1; sint32 nonce = 4; Hand game = 5; string stake = 8; }
  message Balance { string balance = 4; }
`);
const encode = (type, value) => root.lookupType(type).encode(root.lookupType(type).fromObject(value)).finish();
const counted = (text) => [text.length, ...Buffer.from(text)];

/** One table of BC.Game's video poker. Each method gives the frames of an exchange, as `[direction, bytes]`. */
export class BcGame extends Casino {
  private asked = 0;

  constructor(
    name,
    private namespace = '/g/vp/98',
  ) {
    super(name);
  }

  exchange(event, request, result) {
    const head = (type, name) => [4, 128 + type, 0, 0, 0, this.asked, ...counted(this.namespace), ...counted(name)];
    this.asked++;
    const balance = encode('Balance', { balance: PRIVATE.balance });
    return [
      ['out', Uint8Array.from([...head(2, event), ...request])],
      ['in', Uint8Array.from([4, 2, ...counted('/user'), ...counted('balance-change-v2'), ...balance])],
      ['in', Uint8Array.from([...head(3, ''), ...encode('Result', result)])],
    ];
  }

  /** Each look promises another hash. */
  look() {
    this.next = this.newPair();
    const pairs = { active: { ...this.pair, id: 1 }, next: { hash: this.next.hash, clientSeed: 'a-suggestion' } };
    return this.exchange('seed-next-hash', [], { data: encode('Pairs', pairs) });
  }

  rotate(clientSeed) {
    const frames = this.look();
    this.changePair(clientSeed);
    const data = encode('Pair', { ...this.pair, id: 2 });
    return [...frames, ...this.exchange('seed-change', encode('Change', { clientSeed }), { data })];
  }

  refusedBet() {
    return this.exchange('bet', encode('Stake', { amount: PRIVATE.balance }), { code: 5002, message: 'Too much' });
  }

  /** `asksToHold`: places other than those that the site then keeps. */
  bet(asksToHold = [1, 4]) {
    const bet = this.newBet();
    const { initialHard, playerHard } = this.record(bet).data.betLog.gv;
    const told = (id, game) => ({ data: encode('Bet', { id, nonce: bet.nonce, game, stake: PRIVATE.balance }) });
    const held = asksToHold.map((place) => initialHard[place]);
    return [
      ...this.exchange(
        'bet',
        encode('Stake', { amount: PRIVATE.balance }),
        told(`${bet.id}`, { active: 1, hand: initialHard.slice(0, 5) }),
      ),
      ...this.exchange(
        'deal',
        encode('Draw', { held }),
        told(`${bet.id}0`, { active: 2, ten: initialHard, hand: playerHard }),
      ),
    ];
  }

  record({ seed, nonce, rigged, clientSeed }) {
    return bcGameRecord(seed, nonce, { rigged, clientSeed });
  }
}
