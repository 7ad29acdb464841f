import type { Span } from './opened';
import { CAPTIONS, isWords, meaningOf } from './vocabulary';

const ICON = '[\\p{So}\\p{Co}\\p{Cf}\\ufe0f](?<![♣♦♥♠♧♢♡♤🂠-🃿])';
const LONG_HEX = /(?<![\da-f])(?:[\da-f]{32}){1,4}(?![\da-f])/g;

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** In any language, a caption is what follows a hash or a seed on its line, or comes after two of them. */
function captionsAfter(text: string, values: readonly Span[]): string[] {
  const hexEnds = [...text.matchAll(LONG_HEX)].map(({ 0: hex, index }) => index + hex.length);
  const outside = hexEnds.filter((at) => !values.some(({ start, end }) => start < at && at <= end));
  const followers = [...values.map(({ end }) => end), ...outside].slice(0, 64).flatMap((end) => {
    const [, gap = '', words = ''] = /^(\s*)([^\t\r\n]{2,30})(?:[\t\r\n]|$)/.exec(text.slice(end, end + 64)) ?? [];
    const caption = words.trim();
    const isCaption = /^\p{L}[^:=：]*$/u.test(caption) && isWords(caption) && !meaningOf(caption);
    return isCaption ? [{ caption, isBeside: !/[\r\n]/.test(gap) }] : [];
  });
  const all = followers.map(({ caption }) => caption);
  return followers.flatMap(({ caption, isBeside }, at) => (isBeside || all.indexOf(caption) < at ? caption : []));
}

/** Gives what takes the captions and icons of buttons off both ends of a piece of this text. */
export function captionRemover(text: string, values: readonly Span[]): (piece: string) => string {
  const words = [...captionsAfter(text, values), ...CAPTIONS].flatMap((word) => [word, word.toUpperCase()]);
  const caption = `(?:${ICON}|[[(]?(?:${words.map(literally).join('|')})[!\\])]?)`;
  const leading = new RegExp(`^(?:\\s*${caption}(?=\\s|$)){1,4}`, 'u');
  const trailing = new RegExp(`(?:\\s{0,4}${caption}){1,4}\\s*$`, 'u');
  return (piece) => piece.replace(trailing, '').replace(leading, '').trim();
}

const CAPTIONED_HASH = new RegExp(`[\\da-f]{32}\\s?(?:${CAPTIONS.join('|')})\\s*(?:\\t|$)`);

/** Whether a row was copied from a page with its buttons, and is no row of a file. */
export const hasCaptionedHash = (row: string): boolean => CAPTIONED_HASH.test(row);
