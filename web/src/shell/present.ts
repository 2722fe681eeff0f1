/** Present mode: full screen, large type, no side panel. */
import { effect } from "@preact/signals";
import { presenting } from "../state/stage";

export function togglePresenting(): void {
  presenting.value = !presenting.value;
  // Where full screen is refused, as in some frames, present mode simply fills the window.
  if (presenting.value) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

effect(() => {
  if (!presenting.value) return;
  // The space bar must step on, not press the button again.
  const button = document.activeElement as HTMLElement;
  button.blur();
  document.documentElement.classList.add("presenting");
  return () => {
    document.documentElement.classList.remove("presenting");
    button.focus();
  };
});

// After a click on a tab, the arrow keys must step through the lesson, not on to the next tab.
addEventListener("click", ({ target, detail: clicks }) => {
  if (presenting.value && clicks && target instanceof HTMLElement && target.role === "tab") target.blur();
});

addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) presenting.value = false;
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && presenting.value && !event.defaultPrevented) togglePresenting();
});
