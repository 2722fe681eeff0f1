import type { Picture } from "lab:types";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useMemo } from "preact/hooks";
import { brief, count } from "../format";
import { say, t } from "../i18n";
import { hoveredRow } from "../state/stage";
import type { Frame, LegendItem } from "./frame";
import { CIRCLE } from "./marks";
import { Plot } from "./Plot";
import { axisOf, labelAxis, nearest, type Placed, type PlottedRun } from "./plane";
import { drawScene, type Layers, type Scene, sceneOf } from "./scene";
import { useTransition } from "./transition";

export type { Layers };

/** What an element laid over the plot is told. */
export interface OverlayProps {
  frame: Frame;
  picture: Picture;
  points: Placed;
  testPoints?: Placed;
}

interface Props {
  picture: Picture;
  run: PlottedRun;
  layers: Layers;
  /** Points grow and shading fades from one picture to the next. */
  animated?: boolean;
  title?: string;
  /** In place of the usual small print. */
  note?: ComponentChildren;
  actions?: ComponentChildren;
  Overlay?: FunctionComponent<OverlayProps>;
}

/** Two columns are drawn nearly square, whatever room there is. */
const WIDEST = 1.45;

/** Points sized by weight, with a round's cut and the vote so far. It asks the worker for nothing. */
export function PlanePlot({ picture, run, layers, animated = false, title, note, actions, Overlay }: Props) {
  const scene = useMemo(() => sceneOf(picture, run, layers), [picture, JSON.stringify(layers)]);
  const { from, progress } = useTransition(scene, animated);
  const { points, testPoints, isLine } = scene;
  const { sides } = picture;
  return (
    <Plot
      title={title ?? t("plot.data")}
      round={picture.m}
      description={t("plot.data.description", {
        count: run.train_rows,
        columns: sides.map(({ name }) => name),
        m: picture.voted,
      })}
      x={axisOf(sides[0])}
      y={isLine ? labelAxis(picture, run) : { ...axisOf(sides[1]), isGridless: true }}
      widest={isLine ? undefined : WIDEST}
      legend={[...labelLegend(run, scene.range), ...markLegend(scene, layers)]}
      draw={(canvas) => drawScene(canvas, scene, from, progress.value, hoveredRow.value)}
      actions={actions}
      note={note ?? noteOn(scene, run)}
      overlay={(frame) => (
        <>
          <Tip frame={frame} scene={scene} />
          {Overlay && <Overlay {...{ frame, picture, points, testPoints }} />}
        </>
      )}
      onHover={(pointer) => {
        const index = pointer && nearest(points, pointer.frame, pointer.x, pointer.y);
        hoveredRow.value = index === undefined ? undefined : points.row[index];
      }}
    />
  );
}

const middleOf = ([low, high]: number[]) => brief(low / 2 + high / 2);

function labelLegend({ classes, label }: PlottedRun, range?: number[]): LegendItem[] {
  if (range)
    return [0, 1].map((side) => ({ label: `${label} ${"≤>"[side]} ${middleOf(range)}`, colour: side, mark: side }));
  if (!classes.length) return [{ label, colour: 0, mark: CIRCLE }];
  const items = classes.map((name, index) => ({ label: say(name), colour: index, mark: index }));
  return classes.length === 2 ? items.reverse() : items;
}

function markLegend(scene: Scene, layers: Layers): LegendItem[] {
  const { cut, unseen_split: column, score_symbol: score } = scene.picture;
  const items: LegendItem[] = [];
  if (scene.isLine && scene.vote?.score) items.push({ label: `${score}(x)`, colour: "accent", mark: "line" });
  if (scene.showsBoundary) items.push({ label: t("plot.boundary"), colour: "ink", mark: "line" });
  if (layers.cut && (column !== undefined || new Set(cut).size > 1)) {
    const label = column === undefined ? t("plot.cut") : t("plot.cut-unseen", { column });
    items.push({ label, colour: "ink", mark: "dashed" });
  }
  if (scene.wrong) {
    items.push({
      label: t(layers.rings === "learner" ? "plot.learner-wrong" : "plot.vote-wrong"),
      colour: "danger",
      mark: "ring",
    });
  }
  if (scene.testPoints) items.push({ label: t("plot.test-row"), colour: "muted", mark: "hollow" });
  return items;
}

function noteOn({ picture, range, shadesLearner }: Scene, run: PlottedRun): string {
  const shown = picture.points.row.length;
  const hidden = run.features.length - picture.sides.length;
  return [
    run.has_weights && t("plot.note.area"),
    shadesLearner && t("plot.note.learner"),
    range && t("plot.note.shade", { middle: middleOf(range) }),
    picture.voted > 0 && !picture.vote && t("plot.note.unshaded"),
    hidden > 0 && picture.vote && t("plot.note.others", { count: hidden }),
    shown < run.train_rows && t("plot.note.thinned", { shown: count(shown), total: count(run.train_rows) }),
    picture.unplaced > 0 && t("plot.note.unplaced", { count: picture.unplaced }),
  ]
    .filter(Boolean)
    .join(" ");
}

function Tip({ frame, scene: { points, weights } }: { frame: Frame; scene: Scene }) {
  const index = Array.prototype.indexOf.call(points.row, hoveredRow.value);
  const [x, y] = [frame.x(points.x[index]), frame.y(points.y[index])];
  if (index < 0 || Number.isNaN(x + y)) return null;
  const side = x > frame.width / 2 ? { right: `${frame.width - x}px` } : { left: `${x}px` };
  return (
    <span class="plot-tip" style={{ ...side, top: `${y - 3 * frame.em}px` }}>
      {t("plot.tip", { i: points.names?.[index] ?? points.number[index], weight: brief(weights[index]) })}
    </span>
  );
}
