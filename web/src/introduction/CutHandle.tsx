import type { Cut } from "lab:types";
import { useRef } from "preact/hooks";
import { t } from "../i18n";
import { SCALES, SIZE } from "./Board";
import { cuts, ownCut } from "./story";
import { ruleInWords } from "./words";

/** How far a drag goes before its direction decides whether the line stands or lies. */
const SLACK = 6;
/** Key -> the column that it cuts, and the way that it moves the cut. */
const KEYS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowDown: [1, -1],
  ArrowUp: [1, 1],
};
const ARROWS = "M-9 0H9M0-9V9M-6-3-9 0-6 3M6-3 9 0 6 3M-3-6 0-9 3-6M-3 6 0 9 3 6";

function moveTo(column: number, place: number): void {
  const distance = (threshold: number) => Math.abs(SCALES[column](threshold) - place);
  ownCut.value = cuts[column].reduce((best, cut) => (distance(cut.threshold) < distance(best.threshold) ? cut : best));
}

function placeOf({ currentTarget, clientX, clientY }: PointerEvent): number[] {
  const toPicture = (currentTarget as SVGGraphicsElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
  return [x, y];
}

/** Moves the visitor's own cut: sideways for one column, up and down for the other. */
export function CutHandle() {
  const drag = useRef<{ start: number[]; before: Cut; column?: number } | undefined>(undefined);
  const cut = ownCut.value;
  const choices = cuts[cut.column];
  const knob = [SIZE.width / 2, SIZE.height / 2];
  knob[cut.column] = SCALES[cut.column](cut.threshold);

  function onPointerDown(event: PointerEvent) {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drag.current = { start: placeOf(event), before: cut };
  }

  function onPointerMove(event: PointerEvent) {
    if (!drag.current) return;
    const place = placeOf(event);
    const [across, up] = drag.current.start.map((start, column) => Math.abs(place[column] - start));
    if (Math.max(across, up) > SLACK) drag.current.column ??= across >= up ? 0 : 1;
    const { column } = drag.current;
    if (column !== undefined) moveTo(column, place[column]);
  }

  function onPointerUp(event: PointerEvent) {
    const isTap = drag.current && drag.current.column === undefined;
    if (isTap) moveTo(cut.column, placeOf(event)[cut.column]);
    drag.current = undefined;
  }

  /** The finger was scrolling the page. */
  function onPointerCancel() {
    if (drag.current) ownCut.value = drag.current.before;
    drag.current = undefined;
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    const [column, by] = KEYS[event.key];
    if (column === cut.column) ownCut.value = choices[choices.indexOf(cut) + by] ?? cut;
    else moveTo(column, knob[column]);
  }

  return (
    <g
      class="cut-handle"
      role="slider"
      tabindex={0}
      aria-label={t("introduction.own.handle")}
      aria-valuemin={choices[0].threshold}
      aria-valuemax={choices[choices.length - 1].threshold}
      aria-valuenow={cut.threshold}
      aria-valuetext={ruleInWords(cut)}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={onPointerCancel}
      onKeyDown={onKeyDown}
    >
      <rect {...SIZE} />
      {/* Only a finger on the knob is kept from scrolling the page. Browsers ignore touch-action inside an SVG. */}
      <g transform={`translate(${knob.join(" ")})`} onTouchMove={(event) => event.preventDefault()}>
        <circle class="cut-reach" r={28} />
        <circle class="cut-knob" r={14} />
        <path d={ARROWS} />
      </g>
    </g>
  );
}
