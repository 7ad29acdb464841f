import type { JSX } from 'preact';
import { COMMITMENT_HASHES, SALTINGS } from '../../../model/commitment-form';
import { Disclosure } from '../../components/disclosure';
import { HASH_NAMES } from '../../sentences/rule-digests';
import { SelectField } from '../parts/fields';
import * as CHOICES from './recipe-choices';
import { type Controls, controlsFor } from './recipe-controls';
import type { Json } from './recipe-text';

const COMMITTING_HASHES = Object.fromEntries(COMMITMENT_HASHES.map((hash) => [hash, HASH_NAMES[hash]]));
const SALTED = {
  ...Object.fromEntries(SALTINGS.map((salting) => [salting, salting])),
  'salt-as-key': 'HMAC, keyed with the salt',
  'seed-as-key': 'HMAC, keyed with the seed',
};

function commitmentFields({ at, set, choice, number }: Controls): JSX.Element {
  const isChain = at('commitment.chain') !== undefined;
  const change = (kind: string): void =>
    set('commitment', kind === 'chain' ? { chain: 'text' } : { hash: 'sha256', seed: 'text' });
  return (
    <div class="fields">
      <SelectField label="The commitment is" value={isChain ? 'chain' : 'hash'} onValue={change}>
        <option value="hash">A hash of the seed</option>
        <option value="chain">The end of a chain</option>
      </SelectField>
      {isChain
        ? choice('Each link is', 'commitment.chain', CHOICES.CHAINS)
        : [
            choice('The commitment’s hash', 'commitment.hash', COMMITTING_HASHES),
            choice('The seed is taken as', 'commitment.seed', CHOICES.SEED_FORMS),
            choice('Salted', 'commitment.salted', SALTED, 'No'),
            choice('Hashed again', 'commitment.twice', CHOICES.TWICE, 'No'),
            at('commitment.salted') !== undefined && number('The seed’s length', 'commitment.seedLength'),
          ]}
    </div>
  );
}

function hashingFields({ at, choice, text, number }: Controls): JSX.Element {
  return (
    <div class="fields">
      {choice('An earlier hash', 'first.hash', HASH_NAMES, 'None')}
      {at('first') !== undefined && [
        text('Its HMAC key', 'first.key', 'Empty for a plain hash.'),
        text('Its message', 'first.message', 'Its digest is {first}.'),
      ]}
      {choice('A new hash is taken', 'block', CHOICES.BLOCKS, 'As usual')}
      {choice('Later hashes come from', 'next', CHOICES.NEXTS, 'Counting {block}')}
      {number('{block} starts at', 'firstBlock')}
      {choice('Generator', 'generator.name', CHOICES.GENERATORS, 'None')}
      {at('generator') !== undefined && choice('Seeded with', 'generator.seed', CHOICES.GENERATOR_SEEDS, 'The hash')}
    </div>
  );
}

function digitFields({ number, flag }: Controls): JSX.Element {
  return (
    <>
      <div class="fields">
        {number('Hex digits to a number', 'group.digits', '8 if empty, or “all”.')}
        {number('Skip unless below', 'group.below')}
        {number('Digits passed over first', 'group.start')}
        {number('First take the remainder by', 'group.modulo')}
      </div>
      {flag('Lowest byte first', 'group.littleEndian')}
    </>
  );
}

function resultFields({ at, set, choice, text, number, flag }: Controls): JSX.Element {
  const cards = at('arrangement.items.deck') !== undefined;
  const given = cards && at('arrangement.kind') === 'list' ? 'deck' : String(at('arrangement.kind'));
  const kind = Object.hasOwn(CHOICES.RESULTS, given) ? (given as CHOICES.ResultKind) : undefined;
  const { numbers = {}, flags = {} } = kind ? CHOICES.RESULT_FIELDS[kind] : {};
  const change = (next: string): void => set('arrangement', CHOICES.RESULTS[next as CHOICES.ResultKind]?.start);
  return (
    <>
      <div class="fields">
        <SelectField label="The result is" value={kind ?? ''} onValue={change}>
          {!kind && <option value="">As in the text below</option>}
          {Object.entries(CHOICES.RESULTS).map(([value, { name }]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </SelectField>
        {kind !== 'curve' && kind !== 'bust' && choice('Draw', 'draw', CHOICES.DRAWS)}
        {at('arrangement.items') !== undefined && choice('Arranged by', 'arrangement.pick', CHOICES.PICKS)}
        {cards && [
          choice('Unshuffled order', 'arrangement.items.deck', CHOICES.ORDERS),
          choice('Ranks', 'arrangement.items.ranks', CHOICES.RANKS, 'As usual for that order'),
          text('Suits', 'arrangement.items.suits'),
        ]}
        {Object.entries(numbers).map(([path, label]) => number(label, `arrangement.${path}`))}
        {(at('arrangement.bust.when.every') ?? at('arrangement.bust.when.of')) !== undefined &&
          choice('Lost when that divides', 'arrangement.bust.when.of', CHOICES.BUSTS_OF, 'Choose…')}
      </div>
      {Object.entries(flags).map(([path, label]) => flag(label, `arrangement.${path}`))}
    </>
  );
}

/** A recipe as fields. Lists of names, and numbers that each round gives, are edited in its text. */
export function RecipeFields({ json, onJson }: { json: Json; onJson(json: Json): void }): JSX.Element {
  const controls = controlsFor(json, onJson);
  const { at, choice, text } = controls;
  const uses = (...paths: string[]): boolean => paths.some((path) => at(path) !== undefined);
  return (
    <>
      <div class="fields">
        {text('Name', 'id')}
        {choice('Hash', 'hash', HASH_NAMES)}
        {text('HMAC key', 'key', 'Empty for a plain hash.')}
        {text('Message', 'message', 'Any text, with the names below.')}
      </div>
      <p class="muted small">
        <code>{'{server} {client} {nonce} {block} {counter} {first} {salt}'}</code> stand for their values.{' '}
        <code>{'{server:hex}'}</code> is decoded from hex, and <code>{'{nonce:u32be}'}</code> is four bytes.
      </p>
      {resultFields(controls)}
      <div class="disclosures">
        <Disclosure title="Which digits are read" startOpen={uses('group')}>
          {() => digitFields(controls)}
        </Disclosure>
        <Disclosure
          title="Two stages, more hashes and generators"
          startOpen={uses('first', 'next', 'block', 'generator')}
        >
          {() => hashingFields(controls)}
        </Disclosure>
        <Disclosure title="How the seed is committed to">{() => commitmentFields(controls)}</Disclosure>
      </div>
    </>
  );
}
