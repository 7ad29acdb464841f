import type { JSX } from 'preact';

export function SpoilerGuard({ onShow }: { onShow: () => void }): JSX.Element {
  return (
    <div class="notice stack tone-waiting">
      <p class="small">
        This game may still be in play, so its deal is hidden. Showing it gives away the face-down cards.
      </p>
      <button type="button" onClick={onShow}>
        Show the whole deal
      </button>
    </div>
  );
}
