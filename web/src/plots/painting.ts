/** Putting a drawing on a canvas: the page's own, or a slide to save. */
import { download } from "../ui/download";
import type { Box, Surface } from "./frame";
import { resized, shorten, widthOf, write } from "./text";
import { palette } from "./theme";

/** 16:9, and 2400 × 1350 device pixels. */
const SLIDE = { width: 960, height: 540, density: 2.5, em: 18, margin: 20, titleSize: 1.35, noteSize: 0.8 };

export function paint(element: HTMLCanvasElement, box: Box, density: number, draw: (surface: Surface) => void): void {
  const [width, height] = [box.width, box.height].map((length) => Math.round(length * density));
  if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
  const context = element.getContext("2d") as CanvasRenderingContext2D;
  const surface = { ...box, context, palette: palette.value, density, opacity: 1 };
  context.save();
  context.scale(width / box.width, height / box.height);
  context.lineJoin = "round";
  context.font = box.font;
  context.textBaseline = "middle";
  // Opaque, so that the saved picture reads on any background.
  context.fillStyle = surface.palette("surface");
  context.fillRect(0, 0, box.width, box.height);
  draw(surface);
  context.restore();
}

/** Save a drawing as a PNG that fills a slide, between its title and its note. */
export function saveSlide(title: string, note: string, draw: (surface: Surface) => void): void {
  const { width, height, em, margin } = SLIDE;
  const font = `${em}px ${getComputedStyle(document.body).fontFamily}`;
  const element = document.createElement("canvas");
  paint(element, { width, height, em, font }, SLIDE.density, (surface) => {
    const room = width - 2 * margin;
    const writeLine = (text: string, y: number, font: string, colour: "ink" | "muted") =>
      write({ ...surface, font }, shorten(text, room - em, font), margin + em / 2, y, "left", colour);
    writeLine(title, margin + em / 2, resized(font, SLIDE.titleSize, true), "ink");
    const noteSize = Math.min(SLIDE.noteSize, (room - 2 * em) / widthOf(note, font));
    writeLine(note, height - margin, resized(font, noteSize), "muted");
    const top = margin + 2 * em;
    surface.context.translate(margin, top);
    draw({ ...surface, width: room, height: height - top - margin - (note ? em : 0) });
  });
  element.toBlob((picture) => picture && download(`${title.replace(/: ?|：/g, " - ")}.png`, picture));
}
