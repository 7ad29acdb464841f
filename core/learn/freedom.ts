import { PLACEHOLDER } from '../model/mixing';
import type { Recipe } from '../model/recipe';
import { WHEELS } from './search/ranges';
import { cardLineups } from './search/single-cards';

/** The choice of hash, of the parts' order, of one separator and of the way of drawing. */
const USUAL_BITS = 16;
const USUAL_PLACEHOLDERS = 4;
const CHOICE_BITS = 3;
const SEPARATOR = /^[ :,.|_/-]{1,3}$/;
/** The rounds must give this much more than a rule's author could have put into it. */
const MARGIN_BITS = 10;

const sum = (all: readonly number[]): number => all.reduce((total, bits) => total + bits, 0);

/** 10,000, 10,001 and 4,096 are each one choice among a few. 9,973 is more. */
function numberBits(value: number): number {
  const figures = (number: number): number => String(number).replace(/^[0.]+|\.|0+$/g, '').length;
  const fewest = Number.isInteger(Math.log2(value)) ? 1 : Math.min(figures(value), figures(value - 1));
  return CHOICE_BITS + Math.max(0, fewest - 1) * Math.log2(10);
}

/** A list of names can be put in whatever order the results call for, unless it is a wheel or a deck that the search knows. */
function namesBits(names: readonly unknown[]): number {
  const usual = [WHEELS, cardLineups()].find((orders) =>
    orders.some(([order]) => JSON.stringify(order) === JSON.stringify(names)),
  );
  return usual ? Math.ceil(Math.log2(usual.length)) : names.length * Math.log2(names.length) - (names.length - 1);
}

function settingsBits(value: unknown): number {
  if (typeof value === 'number') return numberBits(value);
  if (Array.isArray(value)) return namesBits(value);
  return typeof value === 'object' && value !== null ? sum(Object.values(value).map(settingsBits)) : 0;
}

/** Any text in a message can be tried until the digests suit the results. */
function templateBits({ key, message, first }: Recipe): number {
  const parts = [key, message, first?.key, first?.message].map((template) => template?.split(PLACEHOLDER) ?? []);
  const placeholders = sum(parts.map(({ length }) => length >> 1));
  const texts = [...new Set(parts.flatMap((each) => each.filter((text, at) => at % 2 === 0 && text !== '')))];
  const separator = texts.find((text) => SEPARATOR.test(text));
  const bytes = new TextEncoder().encode(texts.filter((text) => text !== separator).join(''));
  const textBits = sum(Array.from(bytes, (byte) => (byte < 128 ? 5.5 : 8)));
  return textBits + Math.max(0, placeholders - USUAL_PLACEHOLDERS) * CHOICE_BITS;
}

/**
 * The agreement that shows a rule from elsewhere was not made to fit the rounds that come with it. It follows from what
 * the rule says, since the `searchBits` in a file are only its author's word.
 */
export function bitsToEarn(recipe: Recipe): number {
  const { group, arrangement } = recipe;
  return Math.ceil(USUAL_BITS + templateBits(recipe) + settingsBits({ group, arrangement }) + MARGIN_BITS);
}
