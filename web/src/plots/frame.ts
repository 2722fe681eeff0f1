/** Where a plot's parts go: the legend above, titled axes left and below, and the area between. */
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { brief } from "../format";
import type { Colour, Palette } from "./theme";

export interface Axis {
  title: string;
  domain: readonly [number, number];
  /** Names for the positions 0, 1, 2…, in place of numbers. */
  names?: readonly string[];
  whole?: boolean;
  format?: (value: number) => string;
}

export type Stroke = "line" | "dashed" | "dotted";

export interface LegendItem {
  label: string;
  colour: Colour;
  /** A number is that class's shape. */
  mark: Stroke | "ring" | "hollow" | "area" | number;
  alpha?: number;
}

export type Scale = ScaleLinear<number, number>;
export interface Tick {
  at: number;
  label: string;
}

/** Everything is in CSS pixels from the canvas's top left corner. */
export interface Frame {
  width: number;
  height: number;
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: Scale;
  y: Scale;
  /** The text size. Sizing marks by it makes them grow in present mode. */
  em: number;
  font: string;
  xTicks: Tick[];
  yTicks: Tick[];
  legend: (LegendItem & { x: number; y: number })[];
}

/** A frame with a context to draw in, clipped to the plot's area. */
export interface Canvas extends Frame {
  context: CanvasRenderingContext2D;
  palette: Palette;
}

export interface Box {
  width: number;
  height: number;
  em: number;
  font: string;
}

const MOST_LEGEND_LINES = 3;
export const LEGEND_MARK_EM = 1.9;
const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export function widthOf(text: string, font: string): number {
  ruler.font = font;
  return ruler.measureText(text).width;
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

function ticksOf(axis: Axis, most: number): Tick[] {
  if (axis.names) {
    const stride = Math.ceil(axis.names.length / Math.max(1, most * 1.5));
    return axis.names.map((label, at) => ({ at, label })).filter(({ at }) => at % stride === 0);
  }
  const values = scaleLinear(axis.domain, [0, 1])
    .ticks(Math.max(2, most))
    .filter((value) => !axis.whole || Number.isInteger(value));
  const labels = values.map(axis.format ?? brief);
  // Values close together far from zero need all their digits.
  const isRepeat = (index: number) => labels[index] === labels[index - 1];
  if (!axis.format && labels.some((_, index) => isRepeat(index)))
    return values.map((at) => ({ at, label: String(at) }));
  return values.map((at, index) => ({ at, label: labels[index] })).filter((_, index) => !isRepeat(index));
}

function placeLegend(items: readonly LegendItem[], { width, em, font }: Box): Frame["legend"] {
  const placed: Frame["legend"] = [];
  let [x, line] = [em / 2, 0];
  for (const item of items) {
    const label = shorten(item.label, Math.min(18 * em, width - 3 * em), font);
    const length = LEGEND_MARK_EM * em + widthOf(label, font);
    if (x + length > width && placed.length) [x, line] = [em / 2, line + 1];
    if (line === MOST_LEGEND_LINES) {
      placed[placed.length - 1].label += " …";
      break;
    }
    placed.push({ ...item, label, x, y: em * (0.8 + 1.4 * line) });
    x += length + em * 0.8;
  }
  return placed;
}

export function layOut(box: Box, xAxis: Axis, yAxis: Axis, items: readonly LegendItem[]): Frame {
  const { width, height, em, font } = box;
  const legend = placeLegend(items, box);
  const top = (legend.at(-1)?.y ?? -em / 2) + 1.2 * em;
  const bottom = Math.max(top + 1, height - 3 * em);
  const yTicks = ticksOf(yAxis, Math.min(7, (bottom - top) / (2.1 * em)));
  for (const tick of yTicks) tick.label = shorten(tick.label, Math.min(9 * em, width / 3), font);
  const left = 2.2 * em + Math.max(1.5 * em, ...yTicks.map(({ label }) => widthOf(label, font)));
  const right = Math.max(left + 1, width - 1.2 * em);
  const longest = Math.max(...ticksOf(xAxis, 5).map(({ label }) => Math.min(widthOf(label, font), 6 * em)), 2 * em);
  const xTicks = ticksOf(xAxis, Math.min(10, (right - left) / (1.6 * longest + em)));
  if (xAxis.names)
    for (const tick of xTicks) tick.label = shorten(tick.label, (right - left) / xTicks.length - 4, font);
  const x = scaleLinear(xAxis.domain, [left, right]);
  const y = scaleLinear(yAxis.domain, [bottom, top]);
  return { ...box, left, right, top, bottom, x, y, xTicks, yTicks, legend };
}

/** The range of the finite values, widened by a share of itself on each side. */
export function extent(values: Iterable<number>, padding = 0): [number, number] {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  if (low > high) return [0, 1];
  const margin = high > low ? (high - low) * padding : Math.abs(low) / 10 || 1;
  return [low - margin, high + margin];
}
