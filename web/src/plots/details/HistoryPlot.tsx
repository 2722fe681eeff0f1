import { brief } from "../../format";
import { t } from "../../i18n";
import { roundCount } from "../../state/result";
import { concealed, hoveredRow, plottedRound, votedRound } from "../../state/stage";
import { useView } from "../../state/view";
import { type Canvas, extent } from "../frame";
import { drawRule } from "../marks";
import { Plot } from "../Plot";
import { pickRound, roundAxis } from "../rounds";

export const MOST_HISTORY_ROWS = 200;

/** A heat map of rows × rounds. */
export function HistoryPlot() {
  const { value } = useView("details.history", {
    rounds: concealed.value ? votedRound.value : roundCount.value,
  });
  if (!value) return null;
  const { rounds, row, names, weights } = value;
  const last = rounds[rounds.length - 1];
  const heaviest = extent(weights)[1];
  // The square root lets ordinary rows show beside one that has taken over.
  const shade = (weight: number) => Math.sqrt(weight / heaviest);

  function draw(canvas: Canvas) {
    const { context, left, right, top, bottom } = canvas;
    // One pixel for each cell, coloured through its alpha and then scaled up.
    const cells = new OffscreenCanvas(rounds.length, row.length).getContext("2d") as OffscreenCanvasRenderingContext2D;
    const image = cells.createImageData(rounds.length, row.length);
    for (let at = 0; at < weights.length; at++) {
      image.data[4 * ((at % row.length) * rounds.length + Math.floor(at / row.length)) + 3] = 255 * shade(weights[at]);
    }
    cells.putImageData(image, 0, 0);
    cells.globalCompositeOperation = "source-in";
    cells.fillStyle = canvas.palette("accent");
    cells.fillRect(0, 0, rounds.length, row.length);
    context.fillStyle = canvas.palette("surface");
    context.fillRect(left, top, right - left, bottom - top);
    context.imageSmoothingEnabled = false;
    context.drawImage(cells.canvas, left, top, right - left, bottom - top);
    drawRule(canvas, { colour: "ink", weight: 0.6 }, { x: plottedRound.value });
    const hovered = Array.prototype.indexOf.call(row, hoveredRow.value);
    if (hovered >= 0) drawRule(canvas, { colour: 0, weight: 0.6 }, { y: hovered });
  }

  return (
    <Plot
      title={t("detail.history")}
      description={t("detail.history.description", { times: brief(heaviest) })}
      x={roundAxis(0, last)}
      y={{ title: t("rows.number"), domain: [row.length - 0.5, -0.5], names }}
      legend={[1, heaviest].map((weight) => ({
        label: t("detail.times-mean", { times: brief(weight) }),
        colour: "accent",
        mark: "area",
        alpha: shade(weight),
      }))}
      draw={draw}
      onPick={pickRound}
      onHover={(pointer) => {
        hoveredRow.value = pointer && row[Math.round(pointer.frame.y.invert(pointer.y))];
      }}
    />
  );
}
