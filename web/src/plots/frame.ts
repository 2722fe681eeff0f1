/** Where a plot's parts go: the legend above, titled axes left and below, and the area between. */
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { brief } from "../format";
import { shortenAll, widthOf } from "./text";
import type { Colour, Palette } from "./theme";

export interface Axis {
  title: string;
  domain: readonly [number, number];
  /** Names for the positions 0, 1, 2…, in place of numbers. */
  names?: readonly string[];
  whole?: boolean;
  /** Where lines mean something, a grid would be mistaken for them. */
  isGridless?: boolean;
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

/** The room for a figure. Everything is in CSS pixels from its top left corner. */
export interface Box {
  width: number;
  height: number;
  /** The text size. Sizing marks by it makes them grow in present mode. */
  em: number;
  font: string;
}

/** A box with a context to draw in. */
export interface Surface extends Box {
  context: CanvasRenderingContext2D;
  palette: Palette;
  /** Device pixels in one CSS pixel. */
  density: number;
  /** Below 1, everything is drawn fainter. */
  opacity: number;
}

/** The rectangle that holds data, with its scales. */
export interface Area {
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: Scale;
  y: Scale;
}

export interface Frame extends Box, Area {
  xTicks: Tick[];
  yTicks: Tick[];
  legend: (LegendItem & { x: number; y: number })[];
}

/** A surface that is clipped to one area. */
export type Canvas = Surface & Area;

const MOST_LEGEND_LINES = 4;
export const LEGEND_MARK_EM = 1.9;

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
  // Each of a few items may have a line to itself.
  const room = Math.min(items.length > 2 * MOST_LEGEND_LINES ? 16 * em : width, width - 3 * em);
  const labels = shortenAll(labelsOf(items), room, font);
  let [x, line] = [em / 2, 0];
  for (const [index, label] of labels.entries()) {
    const length = LEGEND_MARK_EM * em + widthOf(label, font);
    if (x + length > width && placed.length) [x, line] = [em / 2, line + 1];
    if (line === MOST_LEGEND_LINES) {
      placed[placed.length - 1].label += " …";
      break;
    }
    placed.push({ ...items[index], label, x, y: em * (0.8 + 1.4 * line) });
    x += length + em * 0.8;
  }
  return placed;
}

const labelsOf = (items: readonly { label: string }[]) => items.map(({ label }) => label);

function shortenTicks(ticks: Tick[], room: number, font: string): Tick[] {
  return shortenAll(labelsOf(ticks), room, font).map((label, index) => ({ ...ticks[index], label }));
}

/** The area is at most `widest` times as wide as it is high, or as high as it is wide. */
export function layOut(box: Box, xAxis: Axis, yAxis: Axis, items: readonly LegendItem[], widest?: number): Frame {
  const { width, height, em, font } = box;
  const legend = placeLegend(items, box);
  const top = (legend.at(-1)?.y ?? -em / 2) + 1.2 * em;
  const tallest = widest ? widest * (width - 5 * em) : height;
  const bottom = Math.max(top + 1, Math.min(height - 3 * em, top + tallest));
  const wholeYTicks = ticksOf(yAxis, Math.min(7, (bottom - top) / (2.1 * em)));
  const yTicks = shortenTicks(wholeYTicks, Math.min(9 * em, width / 3), font);
  const margin = yAxisWidth({ em, font, yTicks });
  const room = Math.max(1, width - 1.2 * em - margin);
  const length = widest ? Math.min(room, widest * (bottom - top)) : room;
  const left = margin + (room - length) / 2;
  const right = left + length;
  const longest = Math.max(...ticksOf(xAxis, 5).map(({ label }) => Math.min(widthOf(label, font), 6 * em)), 2 * em);
  const wholeXTicks = ticksOf(xAxis, Math.min(10, length / (1.6 * longest + em)));
  const xTicks = xAxis.names ? shortenTicks(wholeXTicks, length / wholeXTicks.length - 4, font) : wholeXTicks;
  const legendEnd = Math.max(...legend.map(({ x, label }) => x + LEGEND_MARK_EM * em + widthOf(label, font)));
  for (const item of legend) item.x += Math.max(0, Math.min(left - margin, width - legendEnd));
  const x = scaleLinear(xAxis.domain, [left, right]);
  const y = scaleLinear(yAxis.domain, [bottom, top]);
  return { ...box, left, right, top, bottom, x, y, xTicks, yTicks, legend };
}

/** The room that the vertical axis needs for its title and its ticks. */
export function yAxisWidth({ em, font, yTicks }: Pick<Frame, "em" | "font" | "yTicks">): number {
  return 2.2 * em + Math.max(1.5 * em, ...yTicks.map(({ label }) => widthOf(label, font)));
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
