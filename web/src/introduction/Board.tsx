/** What the first screen's two pictures share: axes, points and a legend. */
import { scaleLinear } from "d3-scale";
import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { markPath, placeIn } from "../ui/sketching";
import { extent, POINTS } from "./story";
import "./board.css";

export const SIZE = { width: 360, height: 300 };
const MARGIN = { left: 42, bottom: 40, rest: 4 };
const RADIUS = 7.5;

/** From a column's values to the picture. */
export const SCALES = [scaleLinear(extent[0], [0, SIZE.width]), scaleLinear(extent[1], [SIZE.height, 0])];

interface Props {
  class: string;
  title: string;
  /** Beside the title. */
  score: string;
  description: string;
  children: ComponentChildren;
}

export function Board({ class: name, title, score, description, children }: Props) {
  const width = MARGIN.left + SIZE.width + MARGIN.rest;
  const height = MARGIN.rest + SIZE.height + MARGIN.bottom;
  return (
    <figure class={`board ${name}`} aria-label={title}>
      <figcaption>
        <strong>{title}</strong>{" "}
        <span key={title} class="board-score">
          {score}
        </span>
      </figcaption>
      {/* biome-ignore lint/a11y/useSemanticElements: it holds a slider, which a mere image could not. */}
      <svg role="group" aria-label={description} viewBox={`${-MARGIN.left} ${-MARGIN.rest} ${width} ${height}`}>
        <Axes />
        {children}
        <rect class="board-frame" {...SIZE} />
      </svg>
    </figure>
  );
}

function Axes() {
  const [across, up] = SCALES;
  const ticksOf = (scale: typeof across) => scale.ticks(5).filter((tick) => !scale.domain().includes(tick));
  return (
    <g class="board-axes">
      {ticksOf(across).map((tick) => (
        <text key={tick} x={across(tick)} y={SIZE.height + 16}>
          {tick}
        </text>
      ))}
      {ticksOf(up).map((tick) => (
        <text key={tick} x={-12} y={up(tick) + 4}>
          {tick}
        </text>
      ))}
      <text class="board-axis-name" x={SIZE.width / 2} y={SIZE.height + 35}>
        {t("introduction.axis.0")}
      </text>
      <text class="board-axis-name" transform={`translate(-29 ${SIZE.height / 2}) rotate(-90)`}>
        {t("introduction.axis.1")}
      </text>
    </g>
  );
}

/** A point's area shows its weight. Rings are drawn anew whenever `ringsKey` changes. */
export function Points(props: { weights?: ArrayLike<number>; wrong: ArrayLike<number>; ringsKey: unknown }) {
  const wrong = Array.from(props.wrong);
  return (
    <g class="board-points">
      {POINTS.map(([x, y, label], row) => (
        <g key={row} transform={`translate(${placeIn(SIZE, x, y).join(" ")})`}>
          <g class="board-point" style={{ transform: `scale(${Math.sqrt(props.weights?.[row] ?? 1)})` }}>
            <path class="mark" fill={`var(--class-${label})`} d={markPath(label, 0, 0, RADIUS)} />
            {wrong.includes(row) && <circle key={props.ringsKey} class="board-ring" r={1.6 * RADIUS} />}
          </g>
        </g>
      ))}
    </g>
  );
}

export function Legend() {
  const entry = (words: string, mark: ComponentChildren) => (
    <li>
      <svg viewBox="-8 -8 16 16" aria-hidden="true">
        {mark}
      </svg>
      {words}
    </li>
  );
  const classEntry = (label: number) =>
    entry(t(`introduction.class.${label}`), <path fill={`var(--class-${label})`} d={markPath(label, 0, 0, 6)} />);
  return (
    <ul class="board-legend">
      {classEntry(1)}
      {classEntry(0)}
      {entry(t("introduction.legend.wrong"), <circle class="board-ring" r={6.5} />)}
      <li>{t("introduction.legend.weight")}</li>
    </ul>
  );
}
