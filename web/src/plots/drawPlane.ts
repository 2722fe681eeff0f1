/** The layers of the data plot, from the back to the front. */
import type { Numbers, Picture } from "lab:types";
import type { Canvas } from "./frame";
import { CIRCLE, drawPoint, drawRule, drawSteps, fill, type Pen, stroke, traceShape } from "./marks";
import type { Placed } from "./plane";

/** Calls `visit` with each cell's index and its sides in pixels, on whole device pixels so that no seam shows. */
function eachCell(
  canvas: Canvas,
  { sides }: Picture,
  visit: (cell: number, left: number, right: number, top: number, bottom: number) => void,
): void {
  const snap = (pixels: number) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
  const xs = Array.from(sides[0].edges, (edge) => snap(canvas.x(edge)));
  const ys = sides[1] ? Array.from(sides[1].edges, (edge) => snap(canvas.y(edge))) : [canvas.bottom, canvas.top];
  for (let row = 0, cell = 0; row < ys.length - 1; row++) {
    for (let column = 0; column < xs.length - 1; column++)
      visit(cell++, xs[column], xs[column + 1], ys[row + 1], ys[row]);
  }
}

/** For regression, `range` is the label's: values below its middle take one colour, those above another. */
export function drawRegions(canvas: Canvas, picture: Picture, range?: readonly number[]): void {
  const { context, palette } = canvas;
  const { vote } = picture;
  if (!vote) return;
  eachCell(canvas, picture, (cell, left, right, top, bottom) => {
    const [colour, strength] = range
      ? shadeOf(vote.predicted[cell], range)
      : [vote.predicted[cell], vote.strength[cell]];
    context.fillStyle = palette(colour);
    context.globalAlpha = range ? 0.3 * strength : 0.09 + 0.15 * strength;
    context.fillRect(left, top, right - left, bottom - top);
  });
  context.globalAlpha = 1;
}

function shadeOf(value: number, [low, high]: readonly number[]): [colour: number, strength: number] {
  const share = (2 * (value - low)) / (high - low) - 1;
  return [share > 0 ? 1 : 0, Math.min(1, Math.abs(share))];
}

/** The round's cut lies wherever its learner answers differently in neighbouring cells. */
export function drawCut(canvas: Canvas, picture: Picture): void {
  const { cut, sides } = picture;
  const { context } = canvas;
  const across = sides[0].edges.length - 1;
  if (!cut) return;
  stroke(canvas, { colour: "ink", weight: 0.9, alpha: 0.85 }, () =>
    eachCell(canvas, picture, (cell, left, right, top, bottom) => {
      if (cell % across > 0 && cut[cell] !== cut[cell - 1]) {
        context.moveTo(left, top);
        context.lineTo(left, bottom);
      }
      if (cell >= across && cut[cell] !== cut[cell - across]) {
        context.moveTo(left, bottom);
        context.lineTo(right, bottom);
      }
    }),
  );
}

/** f(x) along the one column, as steps. */
export function drawScore(canvas: Canvas, { vote, sides }: Picture, hasZero: boolean): void {
  if (hasZero) drawRule(canvas, { colour: "muted", weight: 0.5 }, { y: 0 });
  if (vote) drawSteps(canvas, { colour: "accent", weight: 1.2 }, vote.score ?? vote.predicted, sides[0].edges);
}

export function drawResiduals(canvas: Canvas, { x, y }: Placed, fitted: Numbers): void {
  stroke(canvas, { colour: "muted", weight: 0.5, alpha: 0.7 }, () => {
    for (let index = 0; index < x.length; index++) {
      canvas.context.moveTo(canvas.x(x[index]), canvas.y(y[index]));
      canvas.context.lineTo(canvas.x(x[index]), canvas.y(fitted[index]));
    }
  });
}

/** A point's radius in ems: its area follows its weight, within what can be seen and what hides the others. */
export function radiusFor(weight: number, points: number): number {
  const usual = Math.max(0.19, Math.min(0.7, 3 / Math.sqrt(points)));
  return Math.max(0.13, 0.33 * usual, Math.min(usual * Math.sqrt(weight), 4 * usual, 1.9));
}

interface Look {
  /** The label's range, for regression on two columns. */
  range?: readonly number[];
  isRegression: boolean;
}

export function drawPoints(
  canvas: Canvas,
  { x, y, label }: Placed,
  radii: number[],
  { range, isRegression }: Look,
): void {
  const alpha = x.length > 300 ? 0.7 : 1;
  // The largest go first, so that none hides a smaller one.
  for (const index of [...radii.keys()].sort((a, b) => radii[b] - radii[a])) {
    if (range) {
      const [colour, strength] = shadeOf(label[index], range);
      drawPoint(canvas, colour, colour, x[index], y[index], radii[index], 0.35 + 0.65 * strength);
    } else if (isRegression) drawPoint(canvas, 0, CIRCLE, x[index], y[index], radii[index], alpha);
    else drawPoint(canvas, label[index], label[index], x[index], y[index], radii[index], alpha);
  }
}

export function drawTestPoints(canvas: Canvas, { x, y, label }: Placed, radius: number, isRegression: boolean): void {
  for (let index = 0; index < x.length; index++) {
    const pen: Pen = { colour: isRegression ? "muted" : label[index], weight: 0.55, alpha: 0.9 };
    const shape = isRegression ? CIRCLE : label[index];
    stroke(canvas, pen, () =>
      traceShape(canvas.context, shape, canvas.x(x[index]), canvas.y(y[index]), radius * canvas.em),
    );
  }
}

/** Rings around some of the points. */
export function drawRings(canvas: Canvas, { x, y }: Placed, radii: number[], indices: number[], pen: Pen): void {
  stroke(canvas, pen, () => {
    for (const index of indices) {
      const radius = (radii[index] * 1.4 + 0.14) * canvas.em;
      traceShape(canvas.context, CIRCLE, canvas.x(x[index]), canvas.y(y[index]), radius);
    }
  });
}

export function drawHalo(canvas: Canvas, x: number, y: number, radius: number): void {
  const reach = (radius * 1.4 + 0.6) * canvas.em;
  fill(canvas, "accent", 0.35, () => traceShape(canvas.context, CIRCLE, canvas.x(x), canvas.y(y), reach));
}
