/** Words on a canvas. */
import { distinctName } from "../ui/names";
import type { Surface } from "./frame";
import type { Colour } from "./theme";

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
const MOST_REMEMBERED = 2000;
/** Every frame measures the same ticks and legend again. */
const widths = new Map<string, number>();

export function widthOf(text: string, font: string): number {
  const key = `${font}\n${text}`;
  const known = widths.get(key);
  if (known !== undefined) return known;
  if (widths.size > MOST_REMEMBERED) widths.clear();
  ruler.font = font;
  const { width } = ruler.measureText(text);
  widths.set(key, width);
  return width;
}

/** The same typeface, larger or smaller, and perhaps bold. */
export function resized(font: string, factor: number, isBold = false): string {
  return (isBold ? "600 " : "") + font.replace(/[\d.]+(?=px)/, (size) => String(Number(size) * factor));
}

export function write(
  { context, palette, font, opacity }: Surface,
  text: string,
  x: number,
  y: number,
  align: CanvasTextAlign,
  colour: Colour,
): void {
  context.font = font;
  context.textAlign = align;
  context.fillStyle = palette(colour);
  context.globalAlpha = opacity;
  context.fillText(text, x, y);
  context.globalAlpha = 1;
}

/** The text, with its middle left out if it is wider than `room`: long names often differ only in their ends. */
export function shorten(text: string, room: number, font: string): string {
  const letters = [...text];
  let [short, kept] = [text, letters.length];
  for (let width = widthOf(text, font); width > room && kept > 1; width = widthOf(short, font)) {
    kept = Math.max(1, Math.floor((kept * room) / width));
    const tail = Math.floor(kept * 0.4);
    short = [...letters.slice(0, kept - tail), "…", ...letters.slice(letters.length - tail)].join("");
  }
  return short;
}

/** Texts that would be cut to the same words show the part in which they differ. */
export function shortenAll(texts: readonly string[], room: number, font: string): string[] {
  const fitted = (text: string) => (widthOf(text, font) > room ? shorten(distinctName(text, texts), room, font) : text);
  const cut = texts.map(fitted);
  return texts.map((text, index) => {
    const twins = texts.filter((other, at) => cut[at] === cut[index] && other !== text);
    return twins.length ? differingPart(text, twins, room, font) : cut[index];
  });
}

/** The text from the word in which it parts from the most similar twin, or failing that from the very letter. */
function differingPart(text: string, twins: string[], room: number, font: string): string {
  const letters = [...text];
  const sharedWith = (twin: string) => {
    const others = [...twin];
    const place = letters.findIndex((letter, at) => letter !== others[at]);
    return place < 0 ? letters.length - 1 : place;
  };
  const parting = Math.max(...twins.map(sharedWith));
  const part = (from: number, to: number) =>
    `${from > 0 ? "…" : ""}${letters.slice(from, to).join("")}${to < letters.length ? "…" : ""}`;
  const fits = (from: number, to: number) => widthOf(part(from, to), font) <= room;
  let [from, to] = [letters.lastIndexOf(" ", parting) + 1, parting + 1];
  while (from < parting && !fits(from, to)) from++;
  while (to < letters.length && fits(from, to + 1)) to++;
  return part(from, to);
}
