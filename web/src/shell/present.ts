/** Present mode: full screen, large type, no side panel. */
import { effect } from "@preact/signals";
import { presenting } from "../state/stage";

export function togglePresenting(): void {
  presenting.value = !presenting.value;
  // The space bar must step on, not press this button again.
  (document.activeElement as HTMLElement | null)?.blur();
  // Where full screen is refused, as in some frames, present mode simply fills the window.
  if (presenting.value) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

effect(() => {
  document.documentElement.classList.toggle("presenting", presenting.value);
});

addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) presenting.value = false;
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && presenting.value && !event.defaultPrevented) togglePresenting();
});
