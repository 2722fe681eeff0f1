/** What lies behind the points: shaded cells, the vote's boundary and the round's cut. */
import type { Numbers, Side } from "lab:types";
import type { Canvas } from "./frame";
import { fill, type Pen, stroke } from "./marks";

export const BOUNDARY = { colour: "ink", stroke: "line", weight: 1 } as const;
export const CUT = { colour: "ink", stroke: "dashed", weight: 0.75 } as const;
/** The strength of a learner that names one class and says no more. */
const PLAIN_STRENGTH = 0.55;

/** The cells' edges in pixels, on whole device pixels so that no seam shows. `ys` runs upwards. */
function edgesOf(canvas: Canvas, sides: Side[]) {
  const snap = (pixels: number) => Math.round(pixels * canvas.density) / canvas.density;
  const xs = Array.from(sides[0].edges, (edge) => snap(canvas.x(edge)));
  const ys = sides[1] ? Array.from(sides[1].edges, (edge) => snap(canvas.y(edge))) : [canvas.bottom, canvas.top];
  return { xs, ys, across: xs.length - 1, up: ys.length - 1 };
}

/** Values above the middle of the range take one colour, the others another. */
export function shadeOf(value: number, [low, high]: readonly number[]): [colour: number, strength: number] {
  const share = (2 * (value - low)) / (high - low) - 1;
  return [share > 0 ? 1 : 0, Math.min(1, Math.abs(share))];
}

/** Each cell in the colour of its class. For regression, `range` is the label's. */
export function drawRegions(
  canvas: Canvas,
  sides: Side[],
  { predicted, strength }: { predicted: Numbers; strength?: Numbers },
  range?: readonly number[],
): void {
  const { context, palette, opacity } = canvas;
  const { xs, ys, across } = edgesOf(canvas, sides);
  let lastColour: number | undefined;
  for (let cell = 0; cell < predicted.length; cell++) {
    const [column, row] = [cell % across, Math.floor(cell / across)];
    const [colour, share] = range
      ? shadeOf(predicted[cell], range)
      : [predicted[cell], strength?.[cell] ?? PLAIN_STRENGTH];
    // The browser parses a colour each time that it is set.
    if (colour !== lastColour) context.fillStyle = palette(colour);
    lastColour = colour;
    context.globalAlpha = opacity * (range ? 0.3 * share : 0.09 + 0.17 * share);
    context.fillRect(xs[column], ys[row + 1], xs[column + 1] - xs[column], ys[row] - ys[row + 1]);
  }
  context.globalAlpha = 1;
}

/** A straight piece of border, between a cell to its left or below it and a cell to its right or above it. */
export interface Border {
  isVertical: boolean;
  at: number;
  from: number;
  to: number;
  cells: [number, number];
}

/** Wherever neighbouring cells differ. Pieces in line are joined, so that dashes run on evenly. */
export function bordersOf(canvas: Canvas, sides: Side[], values: Numbers): Border[] {
  const { xs, ys, across, up } = edgesOf(canvas, sides);
  const borders: Border[] = [];
  function add(isVertical: boolean, at: number, from: number, to: number, one: number, other: number) {
    if (values[one] === values[other]) return;
    const last = borders.at(-1);
    const isInLine = last?.isVertical === isVertical && last.at === at && last.to === from;
    if (isInLine && values[last.cells[0]] === values[one] && values[last.cells[1]] === values[other]) last.to = to;
    else borders.push({ isVertical, at, from, to, cells: [one, other] });
  }
  for (let column = 1; column < across; column++) {
    for (let row = 0, cell = column; row < up; row++, cell += across) {
      add(true, xs[column], ys[row], ys[row + 1], cell - 1, cell);
    }
  }
  for (let row = 1; row < up; row++) {
    for (let column = 0, cell = row * across; column < across; column++, cell++) {
      add(false, ys[row], xs[column], xs[column + 1], cell - across, cell);
    }
  }
  return borders;
}

function strokeBorders(canvas: Canvas, pen: Pen, borders: Border[]): void {
  const { context } = canvas;
  // Square ends close the corners.
  context.lineCap = pen.stroke === "dashed" ? "butt" : "square";
  stroke(canvas, pen, () => {
    for (const { isVertical, at, from, to } of borders) {
      context.moveTo(isVertical ? at : from, isVertical ? from : at);
      context.lineTo(isVertical ? at : to, isVertical ? to : at);
    }
  });
  context.lineCap = "butt";
}

export function drawBorders(canvas: Canvas, sides: Side[], values: Numbers, pen: Pen): void {
  strokeBorders(canvas, pen, bordersOf(canvas, sides, values));
}

/** A learner's cut, with a band along each side in the colour of the class that it favours there. */
export function drawCut(canvas: Canvas, sides: Side[], outputs: Numbers, classes: Numbers): void {
  const { context, em } = canvas;
  const borders = bordersOf(canvas, sides, outputs);
  const width = 0.45 * em;
  for (const colour of new Set(classes)) {
    fill(canvas, colour, 0.45, () => {
      for (const { isVertical, at, from, to, cells } of borders) {
        const [start, length] = [Math.min(from, to), Math.abs(to - from)];
        for (const [side, cell] of cells.entries()) {
          if (classes[cell] !== colour) continue;
          if (isVertical) context.rect(side ? at : at - width, start, width, length);
          else context.rect(start, side ? at - width : at, length, width);
        }
      }
    });
  }
  strokeBorders(canvas, CUT, borders);
}
