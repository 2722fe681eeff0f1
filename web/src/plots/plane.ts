/** Where the data plot's points go, and its axes. */
import type { Numbers, Picture, Points, RunSummary, Side } from "lab:types";
import { signal } from "@preact/signals";
import { brief } from "../format";
import { say, t } from "../i18n";
import { part } from "../state/current";
import { type Axis, extent, type Frame } from "./frame";

/** In the plot's data units. With one column, y shows the label. */
export interface Positions {
  x: number[];
  y: number[];
}
export type Labelled = Positions & Pick<Points, "label">;
export type Placed = Positions & Points;

/** All that the plots of the data need to know about a run. */
export type PlottedRun = Pick<RunSummary, "classes" | "label" | "features" | "train_rows" | "has_weights">;

export const plottedColumns = part("columns");
/** Holds the x and y domains still, so that the plot does not slide under a point being dragged. */
export const frozenExtent = signal<[number[], number[]] | undefined>(undefined);

const DAY_MS = 86_400_000;
const JITTER = 0.6;
/** Multiples of these fall evenly over a square, so that the points of one category never line up. */
const JITTER_STRIDES = [0.7548776662, 0.5698402909];

export function place<Given extends Pick<Points, "at" | "label">>(
  points: Given,
  sides: Side[],
  run: PlottedRun,
): Given & Positions {
  const along = (side: number) =>
    Array.from(points.at[side], (value, index) =>
      sides[side].kind === "category" ? value + (((index * JITTER_STRIDES[side]) % 1) - 0.5) * JITTER : value,
    );
  const heights = () => Array.from(points.label, (label) => (run.classes.length === 2 ? 2 * label - 1 : label));
  return { ...points, x: along(0), y: sides.length === 2 ? along(1) : heights() };
}

export function axisOf({ name, kind, categories, edges }: Side): Axis {
  const domain = [edges[0], edges[edges.length - 1]] as const;
  if (kind === "category") return { title: name, domain, names: categories };
  const dateOf = (days: number) => new Date(days * DAY_MS).toJSON();
  const isShort = domain[1] - domain[0] < 6;
  const showDate = (days: number) => dateOf(days)?.slice(isShort ? 5 : 0, isShort ? 16 : 10) ?? brief(days);
  return { title: name, domain, format: kind === "date" ? (days) => showDate(days).replace("T", " ") : undefined };
}

/** The vertical axis when there is one column: the label, with the score on the same scale. */
export function labelAxis(picture: Picture, run: PlottedRun): Axis {
  const { classes, label } = run;
  const scores = [...(picture.vote?.score ?? [])];
  if (classes.length > 2) return { title: label, domain: [-0.5, classes.length - 0.5], names: classes.map(say) };
  const title = t("plot.label-and-score", { label, score: picture.score_symbol });
  const frozen = frozenExtent.value?.[1] as [number, number] | undefined;
  if (classes.length === 0) {
    const labels = [...picture.points.label, ...(picture.test_points?.label ?? [])];
    return { title, domain: frozen ?? extent([...labels, ...scores], 0.1) };
  }
  // In whole steps, so that the axis seldom moves from one round to the next.
  const reach = Math.max(1, Math.ceil(extent([0, ...scores.map(Math.abs)])[1])) * 1.35;
  return { title, domain: frozen ?? [-reach, reach] };
}

/** The range without its outer twentieths, so that a few extreme values do not wash out the colours. */
export function bulkOf(values: Numbers): number[] {
  const sorted = Float64Array.from(values).sort();
  const tail = Math.floor(sorted.length / 20);
  return extent(sorted.subarray(tail, sorted.length - tail));
}

/** The index of the point nearest to a position in pixels, if any is within reach. */
export function nearest(points: { x: Numbers; y: Numbers }, frame: Frame, x: number, y: number): number | undefined {
  let found: number | undefined;
  let least = 1.5 * frame.em;
  for (let index = 0; index < points.x.length; index++) {
    const distance = Math.hypot(frame.x(points.x[index]) - x, frame.y(points.y[index]) - y);
    if (distance < least) [found, least] = [index, distance];
  }
  return found;
}
