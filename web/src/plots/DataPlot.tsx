import type { Numbers, Picture } from "lab:types";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useMemo } from "preact/hooks";
import { brief, count } from "../format";
import { say, t } from "../i18n";
import { notation } from "../state/inputs";
import { changeFromResult, type Result } from "../state/result";
import { hasReached, hoveredRow, plottedRound, votedRound } from "../state/stage";
import { useView } from "../state/view";
import { Select } from "../ui/Field";
import { Icon } from "../ui/Icon";
import * as layers from "./drawPlane";
import { type Canvas, extent, type Frame, type LegendItem } from "./frame";
import { CIRCLE } from "./marks";
import { Plot } from "./Plot";
import { axisOf, frozenExtent, labelAxis, nearest, type Placed, place, plottedColumns } from "./plane";

/** What an element laid over the plot is told. */
export interface OverlayProps {
  frame: Frame;
  picture: Picture;
  points: Placed;
  testPoints?: Placed;
}

interface Props {
  run: Result;
  Overlay?: FunctionComponent<OverlayProps>;
  actions?: ComponentChildren;
}

/** Among more points than this, rings around the wrong ones would hide the data. */
const MOST_RINGED = 400;

/** The data with points sized by weight, the selected round's cut, and the vote so far. */
export function DataPlot({ run, Overlay, actions }: Props) {
  const { value: picture } = useView(
    "plane.picture",
    {
      m: plottedRound.value,
      voted: votedRound.value,
      notation: notation.value,
      columns: plottedColumns.value,
      extent: frozenExtent.value,
    },
    "live",
  );
  // A picture is drawn once, with the run it came from: a new run or round waits for its own picture.
  return useMemo(() => {
    if (!picture) return <div class="card plot" aria-busy="true" />;
    const points = place(picture.points, picture, run);
    const testPoints = picture.test_points && place(picture.test_points, picture, run);
    return <Scene {...{ run, picture, points, testPoints, Overlay, actions }} />;
  }, [picture]);
}

function Scene({ Overlay, actions, run, ...scene }: Props & Omit<OverlayProps, "frame">) {
  const { picture, points, testPoints } = scene;
  const { sides, vote } = picture;
  const isRegression = run.classes.length === 0;
  const isLine = sides.length === 1;
  const range = isRegression && !isLine ? bulkOf(points.label) : undefined;
  const showsCut = hasReached("choice") && picture.cut !== undefined;
  const weights = hasReached("update") ? picture.points.after : picture.points.before;
  const radii = Array.from(weights, (weight) => layers.radiusFor(weight, weights.length));

  // Between choosing the learner and counting its vote, it is the learner's mistakes that matter.
  const judgesLearner = hasReached("error") && !hasReached("vote");
  const answers = judgesLearner ? picture.points.learner : hasReached("vote") ? picture.points.predicted : undefined;
  const marksWrong = !isRegression && radii.length <= MOST_RINGED;
  const wrong = answers && marksWrong ? [...radii.keys()].filter((at) => answers[at] !== points.label[at]) : [];

  function draw(canvas: Canvas) {
    if (!(isRegression && isLine)) layers.drawRegions(canvas, picture, range);
    if (showsCut) layers.drawCut(canvas, picture);
    if (isLine) layers.drawScore(canvas, picture, run.classes.length === 2);
    if (isLine && isRegression && picture.points.predicted)
      layers.drawResiduals(canvas, points, picture.points.predicted);
    const hovered = Array.prototype.indexOf.call(points.row, hoveredRow.value);
    if (hovered >= 0) layers.drawHalo(canvas, points.x[hovered], points.y[hovered], radii[hovered]);
    if (testPoints) layers.drawTestPoints(canvas, testPoints, layers.radiusFor(0.7, radii.length), isRegression);
    layers.drawPoints(canvas, points, radii, { range, isRegression });
    layers.drawRings(canvas, points, radii, wrong, { colour: "danger", weight: radii.length > 60 ? 0.45 : 0.7 });
  }

  const legend = labelLegend(run, range);
  if (isLine && vote?.score) legend.push({ label: `${picture.score_symbol}(x)`, colour: "accent", mark: "line" });

  if (answers && marksWrong) {
    legend.push({ label: t(judgesLearner ? "plot.learner-wrong" : "plot.vote-wrong"), colour: "danger", mark: "ring" });
  }
  if (testPoints) legend.push({ label: t("plot.test-row"), colour: "muted", mark: "hollow" });
  const column = picture.unseen_split;
  if (showsCut && (column !== undefined || new Set(picture.cut).size > 1)) {
    legend.push({
      label: column === undefined ? t("plot.cut") : t("plot.cut-unseen", { column }),
      colour: "ink",
      mark: "line",
    });
  }

  return (
    <Plot
      title={t("plot.data")}
      description={t("plot.data.description", {
        count: run.train_rows,
        columns: sides.map(({ name }) => name),
        m: picture.voted,
      })}
      x={axisOf(sides[0])}
      y={isLine ? labelAxis(picture, run) : axisOf(sides[1])}
      legend={legend}
      draw={draw}
      actions={
        <>
          {run.features.length > 2 && <ColumnChoice run={run} picture={picture} />}
          {actions}
        </>
      }
      note={noteOn(picture, run)}
      overlay={(frame) => (
        <>
          <Tip frame={frame} points={points} numbers={picture.points.number} weights={weights} />
          {Overlay && <Overlay frame={frame} {...scene} />}
        </>
      )}
      onHover={(pointer) => {
        const index = pointer && nearest(points, pointer.frame, pointer.x, pointer.y);
        hoveredRow.value = index === undefined ? undefined : points.row[index];
      }}
    />
  );
}

/** The range without its outer twentieths, so that a few extreme values do not wash out the colours. */
function bulkOf(values: Numbers): number[] {
  const sorted = Float64Array.from(values).sort();
  const tail = Math.floor(sorted.length / 20);
  return extent(sorted.subarray(tail, sorted.length - tail));
}

function labelLegend({ classes, label }: Result, range?: number[]): LegendItem[] {
  if (range)
    return range.map((end, index) => ({ label: `${label} ${"≤≥"[index]} ${brief(end)}`, colour: index, mark: index }));
  if (!classes.length) return [{ label, colour: 0, mark: CIRCLE }];
  const items = classes.map((name, index) => ({ label: say(name), colour: index, mark: index }));
  return classes.length === 2 ? items.reverse() : items;
}

function noteOn(picture: Picture, run: Result): string {
  const shown = picture.points.row.length;
  const hidden = run.features.length - picture.sides.length;
  return [
    run.has_weights && t("plot.note.area"),
    picture.voted > 0 && !picture.vote && t("plot.note.unshaded"),
    hidden > 0 && picture.vote && t("plot.note.others", { count: hidden }),
    shown < run.train_rows && t("plot.note.thinned", { shown: count(shown), total: count(run.train_rows) }),
    picture.unplaced > 0 && t("plot.note.unplaced", { count: picture.unplaced }),
  ]
    .filter(Boolean)
    .join(" ");
}

function ColumnChoice({ run, picture }: { run: Result; picture: Picture }) {
  const names = picture.sides.map(({ name }) => name);
  // A wide table has thousands of options, which must not be compared again for every round.
  return useMemo(() => {
    const choices = run.features.map(({ name }) => [name, name] as const);
    const choose = (side: number, name: string) => {
      const replaced = names.map((each, at) => (at === side ? name : each));
      changeFromResult({ columns: names.includes(name) ? [names[1], names[0]] : replaced });
    };
    return (
      <span class="plot-columns">
        <Icon name="across" />
        <Select label={t("plot.across")} value={names[0]} choices={choices} onChange={(name) => choose(0, name)} />
        <Icon name="up" />
        <Select label={t("plot.up")} value={names[1]} choices={choices} onChange={(name) => choose(1, name)} />
      </span>
    );
  }, [run, ...names, t("plot.across")]);
}

function Tip(props: { frame: Frame; points: Placed; numbers: Numbers; weights: Numbers }) {
  const { frame, points, numbers, weights } = props;
  const index = Array.prototype.indexOf.call(points.row, hoveredRow.value);
  const [x, y] = [frame.x(points.x[index]), frame.y(points.y[index])];
  if (index < 0 || Number.isNaN(x + y)) return null;
  const side = x > frame.width / 2 ? { right: `${frame.width - x}px` } : { left: `${x}px` };
  return (
    <span class="plot-tip" style={{ ...side, top: `${y - 3 * frame.em}px` }}>
      {t("plot.tip", { i: numbers[index], weight: brief(weights[index]) })}
    </span>
  );
}
