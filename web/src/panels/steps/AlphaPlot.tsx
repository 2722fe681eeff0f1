import type { AlphaCurve } from "lab:types";
import { useState } from "preact/hooks";
import { decimal, percent } from "../../format";
import { t } from "../../i18n";
import type { Canvas, LegendItem } from "../../plots/frame";
import { CIRCLE, drawCurve, drawPoint, stroke, traceShape } from "../../plots/marks";
import { Plot } from "../../plots/Plot";
import type { Pointer } from "../../plots/pointer";

const PARTS = {
  loss: { colour: "accent", mark: "line" },
  right: { colour: "muted", mark: "dashed" },
  wrong: { colour: "danger", mark: "dotted" },
} as const;
const HIGHEST_LOSS = 1.4;
/** A drag that comes this near to the minimum lands on it. */
const SNAP_EM = 0.5;

/** The loss against alpha, with an alpha that the reader can move. Moving it changes nothing in the run. */
export function AlphaPlot({ curve }: { curve: AlphaCurve }) {
  const { alphas, loss, best, used } = curve;
  // A tried alpha belongs to the curve on which it was tried.
  const [tried, setTried] = useState({ curve, at: used });
  const at = tried.curve === curve ? tried.at : used;
  const moveTo = (place: number) => setTried({ curve, at: place });
  const name = curve.symbol ?? t("steps.curve.loss");

  function pick({ x, frame }: Pointer) {
    const distances = Array.from(alphas, (alpha) => Math.abs(frame.x(alpha) - x));
    moveTo(distances[best] < SNAP_EM * frame.em ? best : distances.indexOf(Math.min(...distances)));
  }

  function draw(canvas: Canvas) {
    for (const part of ["right", "wrong", "loss"] as const) {
      const { colour, mark } = PARTS[part];
      drawCurve(canvas, { colour, stroke: mark, weight: part === "loss" ? 1.3 : 0.9 }, curve[part], alphas);
    }
    drawCurve(canvas, { colour: "accent", weight: 0.5 }, [0, loss[at]], [alphas[at], alphas[at]]);
    for (const part of ["right", "wrong"] as const) {
      drawPoint(canvas, PARTS[part].colour, CIRCLE, alphas[at], curve[part][at], 0.25);
    }
    drawPoint(canvas, "accent", CIRCLE, alphas[at], loss[at], 0.5);
    const [x, y] = [canvas.x(alphas[best]), canvas.y(loss[best])];
    stroke(canvas, { colour: "ink", weight: 0.7 }, () => traceShape(canvas.context, CIRCLE, x, y, 0.75 * canvas.em));
  }

  const legend: LegendItem[] = [
    { label: name, ...PARTS.loss },
    { label: t("steps.curve.right"), ...PARTS.right },
    { label: t("steps.curve.wrong"), ...PARTS.wrong },
    { label: t("steps.curve.minimum"), colour: "ink", mark: "ring" },
  ];
  const reading = t("steps.curve.reading", { alpha: decimal(alphas[at]), name, loss: decimal(loss[at]) });
  const verdict = at === best ? "steps.curve.best" : at < best ? "steps.curve.small" : "steps.curve.large";
  const outcome = t(verdict, { error: percent(curve.error_after[at]), chance: percent(curve.chance) });
  return (
    <Plot
      class="alpha-plot"
      title={t("steps.curve")}
      description={t("steps.curve.description", { least: decimal(loss[best]), alpha: decimal(alphas[best]) })}
      x={{ title: "α", domain: [alphas[0], alphas[alphas.length - 1]] }}
      y={{ title: name, domain: [0, Math.max(HIGHEST_LOSS, 1.1 * loss[at])] }}
      legend={legend}
      draw={draw}
      onPick={pick}
      actions={
        <span class="alpha-controls">
          <label>
            {t("steps.curve.try")}
            <input
              type="range"
              max={alphas.length - 1}
              value={at}
              aria-valuetext={`${reading} ${outcome}`}
              onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
            />
          </label>
          <button type="button" class="quiet" aria-disabled={at === used} onClick={() => moveTo(used)}>
            {t("steps.curve.reset")}
          </button>
        </span>
      }
      note={
        <>
          <strong>{reading}</strong> {outcome}
        </>
      }
    />
  );
}
