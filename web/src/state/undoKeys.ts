/** The keys for Undo and Redo, and where one step of typing ends. */
import { endTyping, redo, undo } from "./current";

// A box is left, a slider is let go, or text is selected to be typed over.
for (const type of ["change", "select"]) addEventListener(type, endTyping, { capture: true });

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // A small box has the browser's own Undo. The table's box must not: that would bring other work's text into this.
  const isTaken = event.target instanceof Element && event.target.closest("dialog, [type=text], [type=number]");
  if (isTaken || event.defaultPrevented) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
});
