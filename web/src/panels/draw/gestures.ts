/** What a tap, a drag or an erasure at a place on the plot means for the data. */

import type { Edit } from "lab:types";
import type { OverlayProps } from "../../plots/PlanePlot";
import { frozenExtent } from "../../plots/plane";
import { amend } from "../../state/current";
import type { Result } from "../../state/result";
import { brushValue, tool } from "./edits";

/** In pixels. */
export interface Spot {
  x: number;
  y: number;
}

export interface Point extends Spot {
  row: number;
  label: number;
}

export type Scene = OverlayProps & { run: Result };

/** The points that belong to the training file, held-out ones included. */
export function pointsOf({ frame, points, testPoints }: Scene): Point[] {
  return [points, ...(testPoints ? [testPoints] : [])]
    .flatMap(({ x, y, row, label }) =>
      x.map((_, at) => ({ x: frame.x(x[at]), y: frame.y(y[at]), row: row[at], label: label[at] })),
    )
    .filter(({ x, y, row }) => row >= 0 && !Number.isNaN(x + y));
}

export const distance = (a: Spot, b: Spot) => Math.hypot(a.x - b.x, a.y - b.y);

export function pointAt(scene: Scene, spot: Spot, reach: number): Point | undefined {
  return pointsOf(scene)
    .filter((point) => distance(point, spot) <= reach)
    .sort((a, b) => distance(a, spot) - distance(b, spot))[0];
}

export function within({ frame }: Scene, { x, y }: Spot): Spot {
  return { x: Math.min(Math.max(x, frame.left), frame.right), y: Math.min(Math.max(y, frame.top), frame.bottom) };
}

/** Keep the plot from sliding under the pointer, or turning to other columns, as the model changes. */
export function holdStill({ frame, picture, run }: Scene): void {
  if (frozenExtent.value) return;
  if (run.features.length > 2) amend({ columns: picture.sides.map(({ name }) => name) });
  frozenExtent.value = [frame.x.domain(), frame.y.domain()];
}

/** The value at a pixel, with no more digits than the plot can tell apart. */
function valueAt(scale: Scene["frame"]["x"], pixel: number): number {
  const [low, high] = scale.domain();
  const exponent = Math.floor(Math.log10((high - low) / 100));
  return Number(`${Math.round(scale.invert(pixel) / 10 ** exponent)}e${exponent}`);
}

/** With one column, the height is the label. */
export function placing({ frame, picture, run }: Scene, spot: Spot): Edit {
  const [across, up] = picture.sides;
  const [x, y] = [valueAt(frame.x, spot.x), valueAt(frame.y, spot.y)];
  if (up) return { values: { [across.column]: x, [up.column]: y } };
  const classes = run.classes.length;
  const label = classes === 2 ? Number(y > 0) : classes ? Math.min(Math.max(Math.round(y), 0), classes - 1) : y;
  return { values: { [across.column]: x }, label };
}

export function brushClass(run: Result): number {
  return tool.value === "erase" ? 0 : Math.min(tool.value, run.classes.length - 1);
}

export function erasing(point: Point | undefined): Edit | undefined {
  return point && { row: point.row, remove: true };
}

/** On empty space, add a point. On a point, give it the chosen label, or the next class if it has that already. */
export function tapping(scene: Scene, spot: Spot, point: Point | undefined): Edit | undefined {
  const { run, picture } = scene;
  if (tool.value === "erase") return erasing(point);
  const classes = run.classes.length;
  const isLine = picture.sides.length === 1;
  const label = classes ? brushClass(run) : brushValue.value;
  if (!point) return { label, ...placing(scene, spot) };
  if (!classes) return isLine ? undefined : { row: point.row, label };
  return { row: point.row, label: isLine || point.label === label ? (point.label + 1) % classes : label };
}
