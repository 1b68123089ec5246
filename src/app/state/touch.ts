/** A finger that moves this far, and more across than up or down, is dragging. */
const SIDEWAYS_PIXELS = 6;

/** A touch that may yet turn out to scroll the page, and what it will do if not. */
let undecided: { x: number; y: number; act?: () => void } | undefined;

/** Acts at once or, under a finger, when the touch proves to be a tap or a drag. */
export function unlessScrolling(act: () => void): void {
  if (undecided) undecided.act = act;
  else act();
}

function decide() {
  undecided?.act?.();
  undecided = undefined;
}

export function watchTouches(): void {
  const begin = ({ pointerType, x, y }: PointerEvent) =>
    (undecided = pointerType === 'touch' ? { x, y } : undefined);
  const move = ({ x, y }: PointerEvent) => {
    if (undecided && Math.abs(x - undecided.x) > Math.max(Math.abs(y - undecided.y), SIDEWAYS_PIXELS))
      decide();
  };
  addEventListener('pointerdown', begin, true);
  addEventListener('pointermove', move, true);
  addEventListener('pointerup', decide, true);
  addEventListener('pointercancel', () => (undecided = undefined), true);
}
