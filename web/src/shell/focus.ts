/** When the control that has the keyboard's focus disappears, the nearest one takes it. */
const CONTROLS = ":is(button, input, select, textarea):enabled, a[href], summary, [tabindex]";
const FOLDED = "details:not([open]) > :not(summary) *";

let focused: Element | undefined;
/** A range outlives its contents, and so marks where they were. */
const place = new Range();

function nearestControl(box: Element | null): HTMLElement | undefined {
  if (!box) return undefined;
  const controls = [...box.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) => control.tabIndex >= 0 && control.getClientRects().length > 0 && !control.matches(FOLDED),
  );
  const following = controls.find((control) => place.comparePoint(control, 0) >= 0);
  return following ?? controls.at(-1) ?? nearestControl(box.parentElement);
}

addEventListener("focusin", ({ target }) => {
  focused = target instanceof Element && target.matches(":focus-visible") ? target : undefined;
  if (focused) place.selectNode(focused);
});
// A control that is still there when it loses the focus was left on purpose.
addEventListener("focusout", ({ target }) => {
  queueMicrotask(() => {
    if (focused === target && focused?.isConnected && document.activeElement === document.body) focused = undefined;
  });
});
// Whoever takes up the pointer has left that control.
addEventListener("pointerdown", () => (focused = undefined));

new MutationObserver(() => {
  if (!focused || focused.isConnected) return;
  focused = undefined;
  nearestControl(place.startContainer as Element)?.focus({ preventScroll: true });
}).observe(document.body, { childList: true, subtree: true });
