import type { Numbers } from "lab:types";
import { signal } from "@preact/signals";
import { brief, percent } from "../format";
import { t } from "../i18n";
import { progress, type Result } from "../state/result";
import { concealed, plottedRound, votedRound } from "../state/stage";
import { workspace } from "../state/workspace";
import { Checkbox } from "../ui/Field";
import { type Canvas, extent } from "./frame";
import { CIRCLE, drawBand, drawCurve, drawPoint, drawRule } from "./marks";
import { ownLabels, PinButton, pinnedCurves } from "./PinButton";
import { Plot } from "./Plot";
import { type Curve, pickRound, roundAxis } from "./rounds";

/** Another estimate of the error by round, with its spread. */
export interface Band {
  label: string;
  mean: Numbers;
  low: Numbers;
  high: Numbers;
}

/** Undefined shows the bound unless there is a test curve, whose detail it would flatten. */
const wantsBound = signal<boolean | undefined>(undefined);
const MOST_DOTS = 30;

export function ErrorPlot({ run, band }: { run: Result; band?: Band }) {
  if (!progress.value) return null;
  const { train_error: train, test_error: test, bound, rounds } = progress.value;
  const isRegression = run.classes.length === 0;
  const hasBound = Number.isFinite(bound[0]) && workspace.value !== "analyse";
  const showsBound = hasBound && (wantsBound.value ?? test.length === 0);
  const told = (values: Numbers) => (concealed.value ? [...values].slice(0, votedRound.value) : values);

  const labels = ownLabels(run);
  const own: Curve[] = [{ label: labels.train, colour: "accent", mark: "line", values: told(train) }];
  if (test.length) own.push({ label: labels.test, colour: 6, mark: "dashed", values: told(test) });
  if (showsBound) own.push({ label: t("plot.bound"), colour: "muted", mark: "dotted", values: told(bound) });
  const others = concealed.value ? [] : pinnedCurves(run);
  if (band && !concealed.value) others.push({ label: band.label, colour: 2, mark: "line", values: band.mean });
  // Analyse gives all its scores in the label's own units.
  const isRoot = isRegression && workspace.value === "analyse";
  const scaled = (values: Numbers) => (isRoot ? Array.from(values, Math.sqrt) : values);
  const curves = [...own, ...others].map((curve) => ({ ...curve, values: scaled(curve.values) }));
  const [low, high] = [scaled(band?.low ?? []), scaled(band?.high ?? [])];

  const [lowest, highest] = extent([...curves.map(({ values }) => values), low, high].flatMap((values) => [...values]));
  const top = isRegression ? highest : Math.min(highest, 1);
  // From zero, unless that would flatten the curves into a strip along the top.
  const domain = extent([lowest > top / 2 && rounds > 2 ? Math.min(lowest, top * 0.8) : 0, top || 1], 0.07);
  const last = Math.max(concealed.value === "all" ? 5 : rounds, ...curves.map(({ values }) => values.length));
  const show = isRegression ? brief : percent;

  function draw(canvas: Canvas) {
    const m = plottedRound.value;
    if (band && !concealed.value) drawBand(canvas, 2, low, high);
    if (m) drawRule(canvas, { colour: "accent", weight: 4, alpha: 0.14 }, { x: m });
    for (const { colour, mark, alpha, values } of [...curves].reverse()) {
      drawCurve(canvas, { colour, stroke: mark, alpha }, values);
      const dotted = last <= MOST_DOTS ? Array.from(values, (_, index) => index + 1) : [m];
      for (const at of dotted) drawPoint(canvas, colour, CIRCLE, at, values[at - 1], at === m ? 0.33 : 0.2, alpha);
    }
  }

  const known = curves[0].values;
  const measure = isRoot ? "measure.rmse" : isRegression ? "plot.squared-error" : "plot.error-rate";
  return (
    <Plot
      title={t("plot.error")}
      description={
        known.length
          ? t("plot.error.description", { first: show(known[0]), last: show(known[known.length - 1]), m: known.length })
          : t("rounds.none")
      }
      x={roundAxis(1, last)}
      y={{ title: t(measure), domain, format: show }}
      legend={curves}
      draw={draw}
      onPick={pickRound}
      actions={
        <>
          {hasBound && (
            <Checkbox label={t("plot.show-bound")} checked={showsBound} onChange={(on) => (wantsBound.value = on)} />
          )}
          <PinButton run={run} train={train} test={test} />
        </>
      }
    />
  );
}
