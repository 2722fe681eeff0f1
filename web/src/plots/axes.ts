/** Everything around a plot's data: grid, axes, titles and legend. */
import { type Axis, type Frame, LEGEND_MARK_EM, type Surface, yAxisWidth } from "./frame";
import { CIRCLE, fill, stroke, traceShape } from "./marks";
import { shorten, widthOf, write } from "./text";

export function drawAxes(canvas: Surface & Frame, xAxis: Axis, yAxis: Axis): void {
  const { context, left, right, top, bottom, em, font } = canvas;
  stroke(canvas, { colour: "line", weight: 0.5 }, () => {
    context.rect(left, top, right - left, bottom - top);
    for (const { at } of canvas.yTicks) {
      context.moveTo(left - em / 3, canvas.y(at));
      context.lineTo(yAxis.isGridless ? left : right, canvas.y(at));
    }
    for (const { at } of canvas.xTicks) {
      context.moveTo(canvas.x(at), bottom);
      context.lineTo(canvas.x(at), bottom + em / 3);
    }
  });
  for (const { at, label } of canvas.xTicks) {
    const halfWidth = widthOf(label, font) / 2 + 1;
    write(canvas, label, Math.min(canvas.x(at), canvas.width - halfWidth), bottom + em, "center", "muted");
  }
  for (const { at, label } of canvas.yTicks) write(canvas, label, left - em / 2, canvas.y(at), "right", "muted");
  write(canvas, shorten(xAxis.title, right - left, font), (left + right) / 2, bottom + 2.25 * em, "center", "ink");
  // A title taller than the plot runs on below it, since the legend is above.
  const yTitle = shorten(yAxis.title, canvas.height - top, font);
  context.save();
  context.rotate(-Math.PI / 2);
  const middle = top + Math.max(bottom - top, widthOf(yTitle, font)) / 2;
  write(canvas, yTitle, -middle, left - yAxisWidth(canvas) + 0.8 * em, "center", "ink");
  context.restore();
}

export function drawLegend(canvas: Surface & Frame): void {
  const { context, em } = canvas;
  for (const { label, colour, mark, alpha, x, y } of canvas.legend) {
    const middle = x + 0.8 * em;
    if (typeof mark === "number")
      fill(canvas, colour, alpha ?? 1, () => traceShape(context, mark, middle, y, 0.38 * em));
    else if (mark === "area")
      fill(canvas, colour, alpha ?? 0.3, () => context.rect(x + 0.2 * em, y - em / 2, 1.2 * em, em));
    else if (mark === "ring" || mark === "hollow") {
      const radius = (mark === "ring" ? 0.5 : 0.28) * em;
      stroke(canvas, { colour, weight: 0.7 }, () => traceShape(context, CIRCLE, middle, y, radius));
    } else {
      stroke(canvas, { colour, stroke: mark, alpha }, () => {
        context.moveTo(x, y);
        context.lineTo(x + 1.5 * em, y);
      });
    }
    write(canvas, label, x + LEGEND_MARK_EM * em, y, "left", "ink");
  }
}
