import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** Calls back once the element is on screen in a visible page; again for each new `key`, and never without one. */
export function useShown<T extends Element>(key: string | undefined, onShown: () => void): RefObject<T | null> {
  const element = useRef<T>(null);
  useEffect(() => {
    if (key === undefined || !element.current) return;
    let inView = false;
    const stop = (): void => {
      observer.disconnect();
      document.removeEventListener('visibilitychange', check);
    };
    const check = (): void => {
      if (!inView || document.hidden) return;
      stop();
      onShown();
    };
    const observer = new IntersectionObserver((entries) => {
      inView = entries.at(-1)?.isIntersecting ?? false;
      check();
    });
    observer.observe(element.current);
    document.addEventListener('visibilitychange', check);
    return stop;
  }, [key]);
  return element;
}
