/** The page's CSS variables, for drawing on a canvas. */
import { computed, signal } from "@preact/signals";

const ROLES = ["ink", "muted", "line", "surface", "accent", "danger"] as const;
const CLASS_COLOURS = 8;

/** A CSS variable's name without its dashes, or a class index. */
export type Colour = (typeof ROLES)[number] | number;
export type Palette = (colour: Colour) => string;

/** Goes up when every canvas needs repainting. */
const appearance = signal(0);
const repaint = () => appearance.value++;

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
// Zooming, or moving to a projector, changes the pixel density.
addEventListener("resize", repaint);
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    document.documentElement.classList.toggle("printing", event === "beforeprint");
    repaint();
  });
}

function variableFor(colour: Colour): string {
  return typeof colour === "number" ? `--class-${colour % CLASS_COLOURS}` : `--${colour}`;
}

export const palette = computed((): Palette => {
  void appearance.value;
  const style = getComputedStyle(document.documentElement);
  const known = new Map<Colour, string>();
  return (colour) => {
    const value = known.get(colour) ?? style.getPropertyValue(variableFor(colour));
    known.set(colour, value);
    return value;
  };
});
