/** Stands above the view, and loads the guide of a lesson or a sequence when one is open. */
export function GuideSlot() {
  return null;
}

export function PresentButton() {
  return null;
}
