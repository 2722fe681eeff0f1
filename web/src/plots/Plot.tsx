import { effect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { download } from "../ui/download";
import { IconButton } from "../ui/Icon";
import { drawAxes, drawLegend } from "./axes";
import { type Axis, type Box, type Canvas, type Frame, type LegendItem, layOut } from "./frame";
import { palette } from "./theme";
import "./plots.css";

export interface Pointer {
  /** In pixels. The frame's scales turn them back into data units. */
  x: number;
  y: number;
  frame: Frame;
}

interface Props {
  title: string;
  /** What the plot shows, for those who cannot see it. */
  description: string;
  x: Axis;
  y: Axis;
  legend?: readonly LegendItem[];
  /** Runs on every render, and again when a signal that it read changes. */
  draw: (canvas: Canvas) => void;
  /** Controls beside the title. */
  actions?: ComponentChildren;
  /** Small print under the plot. */
  note?: ComponentChildren;
  /** Elements laid over the canvas. */
  overlay?: (frame: Frame) => ComponentChildren;
  /** Undefined when the pointer leaves. */
  onHover?: (pointer: Pointer | undefined) => void;
  /** A press, or a drag. */
  onPick?: (pointer: Pointer) => void;
}

function useBox() {
  const element = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<Box | undefined>(undefined);
  useLayoutEffect(() => {
    const area = element.current as HTMLDivElement;
    const measure = () => {
      const { fontSize, fontFamily } = getComputedStyle(area);
      const size = { width: area.clientWidth, height: area.clientHeight };
      if (size.width) setBox({ ...size, em: Number.parseFloat(fontSize), font: `${fontSize} ${fontFamily}` });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(area);
    measure();
    return () => observer.disconnect();
  }, []);
  return { element, box };
}

function paint(element: HTMLCanvasElement, frame: Frame, { x, y, draw }: Props): void {
  const [width, height] = [frame.width, frame.height].map((length) => Math.round(length * devicePixelRatio));
  if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
  const context = element.getContext("2d") as CanvasRenderingContext2D;
  const canvas = { ...frame, context, palette: palette.value };
  context.save();
  context.scale(width / frame.width, height / frame.height);
  context.lineJoin = "round";
  context.font = frame.font;
  context.textBaseline = "middle";
  // Opaque, so that the saved picture reads on any background.
  context.fillStyle = canvas.palette("surface");
  context.fillRect(0, 0, frame.width, frame.height);
  drawAxes(canvas, x, y);
  drawLegend(canvas);
  context.beginPath();
  context.rect(frame.left, frame.top, frame.right - frame.left, frame.bottom - frame.top);
  context.clip();
  draw(canvas);
  context.restore();
}

/** A canvas with titled axes, a legend, a text equivalent and a button that saves it. `--plot-height` sizes it. */
export function Plot(props: Props) {
  const { title, description, actions, note, overlay, onHover, onPick } = props;
  const { element, box } = useBox();
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = box && layOut(box, props.x, props.y, props.legend ?? []);
  useLayoutEffect(() => effect(() => frame && paint(canvas.current as HTMLCanvasElement, frame, props)));

  function onPointer(event: PointerEvent) {
    if (!frame) return;
    const corner = (element.current as HTMLDivElement).getBoundingClientRect();
    const pointer = { x: event.clientX - corner.left, y: event.clientY - corner.top, frame };
    onHover?.(pointer);
    if (event.buttons === 1) onPick?.(pointer);
  }
  const save = () => canvas.current?.toBlob((picture) => picture && download(`${title}.png`, picture));

  return (
    <figure class="card plot" aria-label={title}>
      <div class="plot-heading">
        <span class="plot-title clipped">{title}</span>
        {actions}
        <IconButton icon="download" label={t("plot.save", { title })} onClick={save} />
      </div>
      <div
        class="plot-area"
        ref={element}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerLeave={() => onHover?.(undefined)}
      >
        <canvas ref={canvas} role="img" aria-label={description} />
        {frame && overlay?.(frame)}
      </div>
      {note && <figcaption>{note}</figcaption>}
    </figure>
  );
}
