// A Colyseus room's state, encoded by the real library.
import { Encoder, Reflection, schema } from '@colyseus/schema';

const Seat = schema({ name: 'string', score: 'number' });
const Deal = schema({ nonce: 'number', deck: ['string'], hand: ['string'] });
export const TableState = schema({
  gameId: 'string',
  serverSeedHash: 'string',
  clientSeed: 'string',
  serverSeed: 'string',
  deal: Deal,
  seats: { map: Seat },
  clock: 'number',
});

/** Changes only what the answer names, so the last game's seed and cards stay in the state. */
export function applyAnswer(state, { nonce, deck = [], hand = [], ...values }) {
  Object.assign(state, values);
  if (nonce !== undefined) state.deal = new Deal({ nonce, deck, hand });
  state.seats.set('a1', new Seat({ name: 'Ann', score: nonce ?? 0 }));
}

/** The frames with which a room is joined, and a function that gives the patch for an answer. */
export function openRoom() {
  const state = new TableState({ clock: 0 });
  const encoder = new Encoder(state);
  const counted = (text) => Buffer.concat([Buffer.of(text.length), Buffer.from(text)]);
  const join = Buffer.concat([Buffer.of(10), counted('token1234'), counted('schema'), Reflection.encode(encoder)]);
  const whole = Buffer.concat([Buffer.of(14), encoder.encodeAll()]);
  encoder.discardChanges();
  const patch = (answer) => {
    applyAnswer(state, answer);
    const frame = Buffer.concat([Buffer.of(15), encoder.encode()]);
    encoder.discardChanges();
    return frame;
  };
  return { frames: [join, whole], patch };
}
