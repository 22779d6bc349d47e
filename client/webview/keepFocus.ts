/**
 * An edit often removes or moves the very button that made it, and the browser then drops the focus.
 * This gives it back to that element, or to the region that the element was in.
 */
export function keepFocus(root: HTMLElement): void {
  let places: (HTMLElement | null | undefined)[] = [];
  addEventListener("pointerdown", () => (places = []));
  addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement) places = [target, target.closest<HTMLElement>(".frame, .details")];
  });
  new MutationObserver(() => {
    if (!document.hasFocus() || document.activeElement !== document.body) return;
    places.find((place) => place?.isConnected)?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
