/** Pointing at a figure with a mouse, a pen or a finger. */
import { useRef } from "preact/hooks";
import type { Frame } from "./frame";

export interface Pointer<Layout = Frame> {
  /** In pixels. The frame's scales turn them back into data units. */
  x: number;
  y: number;
  frame: Layout;
}

export interface PointerProps<Layout> {
  /** Undefined when the pointer leaves. */
  onHover?: (pointer: Pointer<Layout> | undefined) => void;
  /** A press, or a drag. */
  onPick?: (pointer: Pointer<Layout>) => void;
}

/** A finger that has come this far sideways is dragging. One that scrolls is taken over by the browser before then. */
const DRAG_PIXELS = 16;

/** Chrome would take a quick drag for a flick of the page, and spend the next tap, anywhere, on stopping it. */
export function keepFromFlicking(move: TouchEvent): void {
  if (move.cancelable) move.preventDefault();
}

export function usePointer<Layout>(frame: Layout | undefined, { onHover, onPick }: PointerProps<Layout>) {
  const press = useRef<{ x: number; isPicking: boolean } | undefined>(undefined);

  function report(event: PointerEvent, picks: boolean) {
    if (!frame) return;
    const corner = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const pointer = { x: event.clientX - corner.left, y: event.clientY - corner.top, frame };
    onHover?.(pointer);
    if (picks) onPick?.(pointer);
  }

  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      // A finger may be about to scroll the page, so it picks nothing until it lifts or moves sideways.
      press.current = { x: event.clientX, isPicking: event.pointerType !== "touch" };
      report(event, press.current.isPicking);
    },
    onPointerMove(event: PointerEvent) {
      const held = event.buttons === 1 ? press.current : undefined;
      if (held) held.isPicking ||= Math.abs(event.clientX - held.x) > DRAG_PIXELS;
      report(event, held?.isPicking ?? false);
    },
    onTouchMove: onPick && ((event: TouchEvent) => press.current?.isPicking && keepFromFlicking(event)),
    onPointerUp(event: PointerEvent) {
      if (press.current && !press.current.isPicking) report(event, true);
      press.current = undefined;
    },
    onPointerLeave: () => onHover?.(undefined),
  };
}
