/** A text area turns a carriage return into a line feed, so it is given a stand-in of the same length. */
export const shownText = (exact: string): string => exact.replaceAll('\r', '␍');

/** The exact text after the user has edited what was shown of it. Whatever they did not touch keeps its bytes. */
export function applyEdit(exact: string, edited: string): string {
  const shown = shownText(exact);
  const most = Math.min(shown.length, edited.length);
  let head = 0;
  while (head < most && shown[head] === edited[head]) head += 1;
  let tail = 0;
  while (tail < most - head && shown.at(-1 - tail) === edited.at(-1 - tail)) tail += 1;
  return exact.slice(0, head) + edited.slice(head, edited.length - tail) + exact.slice(exact.length - tail);
}
