import type { Edit } from "lab:types";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { brief } from "../../format";
import { say, t } from "../../i18n";
import type { OverlayProps } from "../../plots/PlanePlot";
import { keepFromFlicking } from "../../plots/pointer";
import { result, showsOtherWork } from "../../state/result";
import { dragging } from "../../state/stage";
import { Notice } from "../../ui/Notice";
import { isEditing, refusal, request, tool } from "./edits";
import {
  distance,
  erasing,
  holdStill,
  type Point,
  placing,
  pointAt,
  pointsOf,
  type Scene,
  type Spot,
  tapping,
  within,
} from "./gestures";
import "./draw.css";

// In ems, so that they grow in present mode.
const REACH = { mouse: 0.9, touch: 1.6 };
const TAP_SLACK = 0.35;
const KEY_STEP = 1;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** One press, tap or drag, which Undo takes back as a whole. */
interface Press {
  start: Spot;
  reach: number;
  hasMoved?: boolean;
  /** The point under `start`, looked up once the edits before this one have been drawn. */
  held?: { point?: Point };
}

/** Laid over the data plot while points are being edited. */
export function PointEditor(props: OverlayProps) {
  const run = result.value;
  return isEditing.value && run ? <Surface {...props} run={run} /> : null;
}

function Surface(scene: Scene) {
  const { frame } = scene;
  const latest = useRef(scene);
  latest.current = scene;
  const element = useRef<HTMLDivElement>(null);
  const press = useRef<Press | undefined>(undefined);
  const released = useRef<Press | undefined>(undefined);
  const lastTap = useRef<Press | undefined>(undefined);
  const carried = useRef<Press | undefined>(undefined);
  const [cursor, setCursor] = useState<Spot>({ x: (frame.left + frame.right) / 2, y: (frame.top + frame.bottom) / 2 });
  const [isOverPoint, setOverPoint] = useState(false);
  useLayoutEffect(() => element.current?.focus({ preventScroll: true }), []);

  function edit(gesture: Press, make: (point: Point | undefined) => Edit | undefined) {
    if (showsOtherWork.value) return;
    holdStill(scene);
    request(gesture, () => {
      gesture.held ??= { point: pointAt(latest.current, gesture.start, gesture.reach) };
      return make(gesture.held.point);
    });
  }
  const tap = (gesture: Press) => edit(gesture, (point) => tapping(latest.current, gesture.start, point));
  const drag = (gesture: Press, to: Spot) =>
    edit(gesture, (point) => {
      if (!point) return undefined;
      // The point keeps its offset from the pointer, so that it does not jump when taken by its edge.
      const spot = { x: point.x + to.x - gesture.start.x, y: point.y + to.y - gesture.start.y };
      return { row: point.row, ...placing(latest.current, within(latest.current, spot)) };
    });

  function pressAt(event: MouseEvent): Press {
    const corner = (element.current as HTMLDivElement).getBoundingClientRect();
    const start = { x: event.clientX - corner.left + frame.left, y: event.clientY - corner.top + frame.top };
    return {
      start,
      reach: frame.em * REACH["pointerType" in event && event.pointerType === "touch" ? "touch" : "mouse"],
    };
  }

  function onPointerDown(event: PointerEvent) {
    if (event.button !== 0 || !event.isPrimary) return;
    element.current?.setPointerCapture(event.pointerId);
    press.current = pressAt(event);
    carried.current = undefined;
  }

  function onPointerMove(event: PointerEvent) {
    const { start: spot, reach } = pressAt(event);
    const gesture = press.current;
    if (!gesture) return setOverPoint(pointAt(scene, spot, reach) !== undefined);
    if (!event.isPrimary) return;
    gesture.hasMoved ||= distance(spot, gesture.start) > TAP_SLACK * reach;
    if (!gesture.hasMoved) return;
    drag(gesture, spot);
    setCursor(within(scene, spot));
    dragging.value = true;
  }

  function onPointerEnd({ type }: PointerEvent) {
    dragging.value = false;
    released.current = type === "pointerup" && !press.current?.hasMoved ? press.current : undefined;
    press.current = undefined;
  }

  /** A double click is one tap. Only the click, which follows the release, says how many there were. */
  function onClick({ detail: clicks }: MouseEvent) {
    const [gesture, before] = [released.current, lastTap.current];
    if (!gesture) return;
    released.current = undefined;
    lastTap.current = gesture;
    const isRepeat = clicks > 1 && before && distance(before.start, gesture.start) < gesture.reach;
    if (!isRepeat) tap(gesture);
  }

  function onContextMenu(event: MouseEvent) {
    event.preventDefault();
    // A finger that rests on a point before dragging it also asks for the menu. On a Mac, Ctrl+click is a right-click.
    if (press.current && !event.ctrlKey) return;
    press.current = undefined;
    edit(pressAt(event), erasing);
  }

  const atCursor = (): Press => ({ start: cursor, reach: REACH.mouse * frame.em });
  const underCursor = pointAt(scene, cursor, atCursor().reach);

  function moveCursor([dx, dy]: [number, number], carries: boolean) {
    const to = within(scene, { x: cursor.x + dx * KEY_STEP * frame.em, y: cursor.y + dy * KEY_STEP * frame.em });
    carried.current = carries ? (carried.current ?? atCursor()) : undefined;
    if (carried.current) drag(carried.current, to);
    setCursor(to);
  }

  function visit(by: number) {
    const points = pointsOf(scene).sort((a, b) => a.x - b.x || a.y - b.y);
    // Rows that lie on top of one another are one stop.
    const stops = by > 0 ? points : points.reverse();
    const next = stops.find(({ x, y }) => by * (x - cursor.x || y - cursor.y) > 0) ?? stops[0];
    if (next) setCursor(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    const keys: Record<string, () => void> = {
      n: () => visit(1),
      p: () => visit(-1),
      enter: () => tap(atCursor()),
      " ": () => tap(atCursor()),
      delete: () => edit(atCursor(), erasing),
      backspace: () => edit(atCursor(), erasing),
      escape: () => {
        element.current?.closest("figure")?.querySelector<HTMLElement>(".draw-switch")?.focus();
        isEditing.value = false;
      },
    };
    if (event.ctrlKey || event.metaKey) carried.current = undefined;
    const action = keys[event.key.toLowerCase()];
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(action || arrow)) return;
    event.preventDefault();
    if (arrow) return moveCursor(arrow, event.shiftKey);
    carried.current = undefined;
    action();
  }

  const isCurve = !scene.run.classes.length && scene.picture.sides.length === 1;
  const { left, top, right, bottom } = frame;
  return (
    <>
      <div
        ref={element}
        class="draw-surface"
        role="application"
        aria-label={t("draw.surface")}
        aria-describedby="draw-keys"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by its own keys, which the description lists.
        tabIndex={0}
        style={{ left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` }}
        data-over-point={isOverPoint}
        data-dragging={dragging.value}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerEnd}
        onPointerCancel={onPointerEnd}
        onTouchMove={(event) => press.current?.hasMoved && keepFromFlicking(event)}
        onClick={onClick}
        onBlur={() => (carried.current = undefined)}
        onContextMenu={onContextMenu}
        onKeyDown={onKeyDown}
      >
        <span class="draw-cursor" style={{ left: `${cursor.x - left}px`, top: `${cursor.y - top}px` }} />
      </div>
      <p class="draw-hint">
        <span>{t(tool.value === "erase" ? "draw.hint.erase" : isCurve ? "draw.hint.curve" : "draw.hint")}</span>
        <span id="draw-keys">{t("draw.keys")}</span>
      </p>
      <span class="visually-hidden" role="status">
        {dragging.value ? "" : describe(scene, cursor, underCursor)}
      </span>
      {refusal.value && (
        <div class="draw-refusal" style={{ left: `${left}px`, top: `${top}px` }}>
          <Notice kind="error">{say(refusal.value)}</Notice>
        </div>
      )}
    </>
  );
}

function describe({ frame, run }: Scene, cursor: Spot, point: Point | undefined): string {
  const { x, y } = point ?? cursor;
  const place = { x: brief(frame.x.invert(x)), y: brief(frame.y.invert(y)) };
  if (!point) return t("draw.at-space", place);
  return t("draw.at-point", { ...place, row: point.row + 1, label: run.classes[point.label] ?? brief(point.label) });
}
