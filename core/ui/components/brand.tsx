import type { JSX } from 'preact';

export function Brand(): JSX.Element {
  return <span class="brand">Fair Witness</span>;
}
