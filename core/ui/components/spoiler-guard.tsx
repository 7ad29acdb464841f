import type { JSX } from 'preact';

export function SpoilerGuard({ onShow }: { onShow: () => void }): JSX.Element {
  return (
    <div class="notice stack tone-waiting">
      <p class="small">
        This game’s seed is known while it is played, so the deal is hidden. Showing it may spoil the game.
      </p>
      <button type="button" onClick={onShow}>
        Show the whole deal, face-down cards too
      </button>
    </div>
  );
}
