/** The marks that every plot is made of. */
import type { Numbers } from "lab:types";
import type { Area, Canvas, Stroke, Surface } from "./frame";
import type { Colour } from "./theme";

/** Corners, turn and the radius that gives a circle's area. Classes differ by shape as well as by colour. */
const SHAPES = [
  { corners: 4, turn: Math.PI / 4, reach: 1.25 },
  { corners: 0, turn: 0, reach: 1 },
  { corners: 3, turn: -Math.PI / 2, reach: 1.5 },
  { corners: 4, turn: 0, reach: 1.25 },
  { corners: 3, turn: Math.PI / 2, reach: 1.5 },
];
export const CIRCLE = 1;
/** A radius in ems. An edge costs more to draw than its point, and would eat up a smaller one. */
const SMALLEST_EDGED = 0.25;
const DASHES: Record<Stroke, number[]> = { line: [], dashed: [0.5, 0.35], dotted: [0.12, 0.3] };

/** Add a class's shape to the current path, at a position in pixels. */
export function traceShape(
  context: Pick<CanvasPath, "moveTo" | "lineTo" | "arc">,
  shape: number,
  x: number,
  y: number,
  radius: number,
): void {
  const { corners, turn, reach } = SHAPES[shape % SHAPES.length];
  context.moveTo(x + radius * reach * Math.cos(turn), y + radius * reach * Math.sin(turn));
  if (corners === 0) context.arc(x, y, radius, 0, 2 * Math.PI);
  for (let corner = 1; corner <= corners; corner++) {
    const angle = turn + (2 * Math.PI * corner) / corners;
    context.lineTo(x + radius * reach * Math.cos(angle), y + radius * reach * Math.sin(angle));
  }
}

export interface Pen {
  colour: Colour;
  stroke?: Stroke;
  /** In units of the usual line width. */
  weight?: number;
  alpha?: number;
}

/** Stroke whatever `trace` adds to the path. */
export function stroke({ context, palette, em, opacity }: Surface, pen: Pen, trace: () => void): void {
  context.beginPath();
  trace();
  context.strokeStyle = palette(pen.colour);
  context.lineWidth = ((pen.weight ?? 1) * em) / 6;
  context.globalAlpha = (pen.alpha ?? 1) * opacity;
  context.setLineDash(DASHES[pen.stroke ?? "line"].map((length) => length * em));
  context.stroke();
  context.setLineDash([]);
  context.globalAlpha = 1;
}

/** Fill whatever `trace` adds to the path. */
export function fill({ context, palette, opacity }: Surface, colour: Colour, alpha: number, trace: () => void): void {
  context.beginPath();
  trace();
  context.fillStyle = palette(colour);
  context.globalAlpha = alpha * opacity;
  context.fill();
  context.globalAlpha = 1;
}

/** Run `draw` on one area of a surface, which it cannot leave. */
export function drawWithin(surface: Surface, area: Area, draw: (canvas: Canvas) => void): void {
  const { context } = surface;
  context.save();
  context.beginPath();
  context.rect(area.left, area.top, area.right - area.left, area.bottom - area.top);
  context.clip();
  draw({ ...surface, ...area });
  context.restore();
}

/** A line through points in data units, passing over any that were not measured. Without `xs`, x is the round. */
export function drawCurve(canvas: Canvas, pen: Pen, ys: ArrayLike<number>, xs?: ArrayLike<number>): void {
  stroke(canvas, pen, () => {
    let [lastX, lastY] = [Number.NaN, Number.NaN];
    for (let index = 0; index < ys.length; index++) {
      if (!Number.isFinite(ys[index])) continue;
      const [x, y] = [canvas.x(xs ? xs[index] : index + 1), canvas.y(ys[index])];
      // Thousands of rounds fall on the same pixels, and each would cost a join.
      if (Math.abs(x - lastX) < 0.5 && Math.abs(y - lastY) < 0.5) continue;
      canvas.context.lineTo(x, y);
      [lastX, lastY] = [x, y];
    }
  });
}

/** A line that holds each level from one edge to the next. There is one more edge than there are levels. */
export function drawSteps(canvas: Canvas, pen: Pen, levels: Numbers, edges: Numbers): void {
  const twice = (values: Numbers) => [...values].flatMap((value) => [value, value]);
  drawCurve(canvas, pen, twice(levels), twice(edges).slice(1, -1));
}

/** The area between two curves by round. */
export function drawBand(canvas: Canvas, colour: Colour, low: ArrayLike<number>, high: ArrayLike<number>): void {
  const through = (ys: ArrayLike<number>, index: number) =>
    Number.isFinite(ys[index]) && canvas.context.lineTo(canvas.x(index + 1), canvas.y(ys[index]));
  fill(canvas, colour, 0.2, () => {
    for (let index = 0; index < low.length; index++) through(low, index);
    for (let index = high.length - 1; index >= 0; index--) through(high, index);
  });
}

/** A line right across the plot, at one value of x or of y. */
export function drawRule(canvas: Canvas, pen: Pen, at: { x: number } | { y: number }): void {
  if ("x" in at) drawCurve(canvas, pen, canvas.y.domain(), [at.x, at.x]);
  else drawCurve(canvas, pen, [at.y, at.y], canvas.x.domain());
}

/** A filled point in data units, edged so that overlapping points stay distinct. Its radius is in ems. */
export function drawPoint(
  canvas: Canvas,
  colour: Colour,
  shape: number,
  x: number,
  y: number,
  radius: number,
  alpha = 1,
): void {
  const { context, em } = canvas;
  fill(canvas, colour, alpha, () => traceShape(context, shape, canvas.x(x), canvas.y(y), radius * em));
  if (radius < SMALLEST_EDGED) return;
  context.strokeStyle = canvas.palette("surface");
  context.lineWidth = em / 12;
  context.stroke();
}
