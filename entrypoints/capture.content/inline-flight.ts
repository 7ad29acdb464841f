import { INLINE_FLIGHT, pushedBy } from '../../core/decode/signs';

/** Passes on the scripts in which Next.js writes a page's data. One may end in the middle of a row, so order matters. */
export function watchInlineFlight(take: (script: string) => void, signal: AbortSignal): void {
  const passed = new WeakSet<Element>();
  const look = (): void => {
    for (const script of signal.aborted ? [] : document.scripts) {
      const text = passed.has(script) ? '' : script.text.trim();
      const isWhole = pushedBy(text) !== undefined;
      if (isWhole) take(text);
      // The rest of a script may still be on its way.
      if (isWhole || (text.length > 64 && !INLINE_FLIGHT.test(text))) passed.add(script);
    }
  };
  const parsing = new MutationObserver(look);
  parsing.observe(document, { childList: true, characterData: true, subtree: true });
  document.addEventListener('DOMContentLoaded', () => {
    look();
    parsing.disconnect();
  });
}
