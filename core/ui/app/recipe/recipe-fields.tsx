import type { JSX } from 'preact';
import type { Arrangement } from '../../../model/recipe';
import { SelectField, TextField } from '../parts/fields';
import { isJson, type Json } from './recipe-text';

type Choices = Readonly<Record<string, unknown>>;

const CARDS = { items: { deck: 'by-suit', suits: 'CDHS' }, pick: 'shuffle-down' } as const;

const COMMITMENTS: Choices = {
  'SHA-256 of the seed as text': { hash: 'sha256', seed: 'text' },
  'SHA-256 of the seed decoded from hex': { hash: 'sha256', seed: 'hex' },
  'SHA-512 of the seed as text': { hash: 'sha512', seed: 'text' },
  'SHA-512 of the seed decoded from hex': { hash: 'sha512', seed: 'hex' },
  'A SHA-256 chain over hex text': { chain: 'text' },
  'A SHA-256 chain over bytes': { chain: 'hex' },
};
const HASHES: Choices = { 'SHA-256': 'sha256', 'SHA-512': 'sha512' };
const DRAWS: Choices = {
  'Scale 4 bytes to the range': 'scale',
  'Scale, with the top included': 'scale-inclusive',
  'Remainder of 4 bytes': 'mod',
  'Remainder, skipping biased values': 'reject',
};
const PICKS: Choices = {
  'Shuffle from the last place down': 'shuffle-down',
  'Shuffle from the first place up': 'shuffle-up',
  'Take out one by one': 'take-out',
  'Draw each anew, with repeats': 'independent',
};
const ORDERS: Choices = { 'By suit, ace to king': 'by-suit', 'By rank, two to ace': 'by-rank' };

const RESULTS: Readonly<Record<string, Arrangement>> = {
  'One number': { kind: 'number', range: 10_000, decimals: 2 },
  'A multiplier': { kind: 'multiplier', payout: 0.99, range: 2 ** 32 },
  'A crash point from 52 bits': { kind: 'bust' },
  'A sum of draws, as in plinko': { kind: 'sum', range: 2, count: 16 },
  'A list of numbers, as in mines': { kind: 'list', items: { size: 25 }, pick: 'take-out', count: 3 },
  'A deck of cards': { kind: 'list', ...CARDS },
  Baccarat: { kind: 'baccarat', ...CARDS },
  Blackjack: { kind: 'blackjack', ...CARDS },
  'Video poker': { kind: 'video-poker', ...CARDS },
};

/** The numbers that each kind of result takes: a path into the arrangement, and its label. */
const NUMBERS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  number: { range: 'Range', from: 'Lowest', decimals: 'Decimal places' },
  multiplier: { payout: 'Payout', range: 'Range', decimals: 'Decimal places' },
  sum: { range: 'Range', count: 'Draws' },
  list: { 'items.size': 'Items', 'items.from': 'Lowest', count: 'How many' },
  cards: { copies: 'Decks', count: 'How many' },
};

function at(json: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (isJson(value) ? value[key] : undefined), json);
}

function withValue(json: unknown, [key = '', ...rest]: string[], value: unknown): Json {
  const own = isJson(json) ? json : {};
  return { ...own, [key]: rest.length > 0 ? withValue(own[key], rest, value) : value };
}

const shapeOf = (arrangement: unknown): string =>
  `${at(arrangement, 'kind')} ${Boolean(at(arrangement, 'items.deck'))}`;
const sorted = (value: unknown): string => JSON.stringify(isJson(value) ? Object.entries(value).sort() : value);

/** The usual parts of a recipe as fields. The rest is edited in its text. */
export function RecipeFields({ json, onJson }: { json: Json; onJson(json: Json): void }): JSX.Element {
  const set = (path: string, value: unknown): void => onJson(withValue(json, path.split('.'), value));
  function choice(label: string, path: string, choices: Choices, identity = sorted): JSX.Element {
    const value = Object.keys(choices).find((name) => identity(choices[name]) === identity(at(json, path))) ?? '';
    return (
      <SelectField label={label} value={value} onValue={(name) => set(path, choices[name])}>
        {value === '' && <option value="">As in the text below</option>}
        {Object.keys(choices).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </SelectField>
    );
  }
  function field(
    label: string,
    path: string,
    parse: (text: string) => unknown = String,
    help?: string,
  ): JSX.Element | null {
    const value = at(json, path) ?? '';
    if (typeof value === 'object') return null;
    return (
      <TextField
        key={path}
        label={label}
        help={help}
        value={String(value)}
        onValue={(text) => set(path, text === '' ? undefined : parse(text))}
      />
    );
  }
  // Half-typed numbers such as "0." stay as text, so that the field keeps them.
  const numeric = (text: string): unknown => (String(Number(text)) === text ? Number(text) : text);
  const kind = String(at(json, 'arrangement.kind'));
  const cards = at(json, 'arrangement.items.deck') !== undefined;
  const numbers = Object.entries((cards ? NUMBERS.cards : Object.hasOwn(NUMBERS, kind) && NUMBERS[kind]) || {});
  return (
    <>
      <div class="fields">
        {field('Name', 'id')}
        {choice('Hash', 'hash', HASHES)}
      </div>
      {choice('The commitment is', 'commitment', COMMITMENTS)}
      <div class="fields">
        {field('HMAC key', 'key', String, 'Empty for a plain hash.')}
        {field('Message', 'message', String, 'Any text, with the names below.')}
      </div>
      <p class="muted small">
        <code>{'{server} {server:hex} {client} {nonce} {block} {salt}'}</code> stand for their values.
      </p>
      <div class="fields">
        {choice('Draw', 'draw', DRAWS)}
        {choice('The result is', 'arrangement', RESULTS, shapeOf)}
        {at(json, 'arrangement.items') !== undefined && choice('Arranged by', 'arrangement.pick', PICKS)}
        {cards && choice('Unshuffled order', 'arrangement.items.deck', ORDERS)}
        {cards && field('Suits', 'arrangement.items.suits')}
        {numbers.map(
          ([path, label]) =>
            (path !== 'count' || !cards || kind === 'list') && field(label, `arrangement.${path}`, numeric),
        )}
      </div>
    </>
  );
}
