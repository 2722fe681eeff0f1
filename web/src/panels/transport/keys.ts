/** Keys that move through the rounds. In present mode they include those that a clicker sends. */
import { useLayoutEffect } from "preact/hooks";
import { moveBy, moveToEnd, moveToStart } from "../../state/playback";
import { presenting } from "../../state/stage";

const forward = () => moveBy(1);
const back = () => moveBy(-1);
const ANYWHERE: Record<string, () => void> = { ArrowRight: forward, ArrowLeft: back };
const PRESENTING: Record<string, () => void> = {
  ...ANYWHERE,
  ArrowDown: forward,
  PageDown: forward,
  " ": forward,
  ArrowUp: back,
  PageUp: back,
  Home: moveToStart,
  End: moveToEnd,
};

/** Whether the focused element has its own use for the key. Page keys always move on, as a clicker has no others. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || key.startsWith("Page")) return false;
  if (target.closest("dialog:not(.plot), textarea, [contenteditable], input:not([type=checkbox], [type=range])"))
    return true;
  // On a slide, ← and → always step, whatever was clicked last.
  if (presenting.value) return target.matches("select") && !(key in ANYWHERE);
  if (target.matches("select, [type=range]")) return true;
  return target.matches(".scroller") && target.scrollWidth > target.clientWidth;
}

/** While the transport is on show. */
export function useTransportKeys(): void {
  useLayoutEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

function onKeyDown(event: KeyboardEvent): void {
  const move = (presenting.value ? PRESENTING : ANYWHERE)[event.key];
  if (!move || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isTaken(event)) return;
  event.preventDefault();
  move();
}
