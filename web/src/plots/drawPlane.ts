/** The points of the data plot, and the marks around them. */
import type { Numbers } from "lab:types";
import { shadeOf } from "./drawRegions";
import type { Canvas } from "./frame";
import { CIRCLE, drawPoint, fill, type Pen, stroke, traceShape } from "./marks";
import type { Labelled, Positions } from "./plane";

export function drawResiduals(canvas: Canvas, { x, y }: Positions, fitted: Numbers): void {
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
  { x, y, label }: Labelled,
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

export function drawTestPoints(canvas: Canvas, { x, y, label }: Labelled, radius: number, isRegression: boolean): void {
  for (let index = 0; index < x.length; index++) {
    const pen: Pen = { colour: isRegression ? "muted" : label[index], weight: 0.55, alpha: 0.9 };
    const shape = isRegression ? CIRCLE : label[index];
    stroke(canvas, pen, () =>
      traceShape(canvas.context, shape, canvas.x(x[index]), canvas.y(y[index]), radius * canvas.em),
    );
  }
}

/** Rings around some of the points. */
export function drawRings(
  canvas: Canvas,
  { x, y }: Positions,
  radii: number[],
  indices: Iterable<number>,
  pen: Pen,
): void {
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
