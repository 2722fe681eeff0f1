/** Present mode: full screen, as a slide. */
import { effect } from "@preact/signals";
import { presenting } from "../state/stage";
import { workspace } from "../state/workspace";

export function togglePresenting(): void {
  presenting.value = !presenting.value;
}

effect(() => {
  if (!presenting.value) return;
  const page = document.documentElement;
  // Where full screen is refused, as in some frames, present mode simply fills the window.
  page.requestFullscreen?.().catch(() => {});
  page.classList.add("presenting");
  // The button goes, and no other must take the focus from it: the space bar has to step on.
  (document.activeElement as HTMLElement).blur();
  return () => {
    if (document.fullscreenElement) void document.exitFullscreen();
    page.classList.remove("presenting");
    requestAnimationFrame(() => document.getElementById("present")?.focus());
  };
});

// A link may lead to another workspace, which has no slides.
effect(() => {
  if (workspace.value !== "learn") presenting.value = false;
});

// Once a list has been used, a clicker's keys must step through the lesson and not through the list.
addEventListener("change", ({ target }) => {
  if (presenting.value && target instanceof HTMLSelectElement) target.blur();
});

addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) presenting.value = false;
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && presenting.value && !event.defaultPrevented) togglePresenting();
});
