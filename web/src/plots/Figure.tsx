import { effect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { IconButton } from "../ui/Icon";
import type { Box, Surface } from "./frame";
import { paint, saveSlide } from "./painting";
import { type PointerProps, usePointer } from "./pointer";
import "./plots.css";

/** What any figure says about itself. */
export interface FigureProps<Layout> extends PointerProps<Layout> {
  title: string;
  /** The round on show. Where the transport is out of sight, the title gives it. */
  round?: number;
  /** What the figure shows, for those who cannot see it. */
  description: string;
  /** Controls beside the title. */
  actions?: ComponentChildren;
  /** Small print under the figure. */
  note?: ComponentChildren;
  /** Elements laid over the canvas. */
  overlay?: (layout: Layout) => ComponentChildren;
  class?: string;
}

interface Props<Layout> extends FigureProps<Layout> {
  /** In less room than this, the figure scrolls. */
  leastSize?: (box: Box) => { width: number; height: number };
  layOut: (box: Box) => Layout;
  /** Runs on every render, and again when a signal that it read changes. */
  draw: (surface: Surface, layout: Layout) => void;
}

/** A titled canvas that can be maximised and saved. `--plot-height` sizes it. */
export function Figure<Layout>(props: Props<Layout>) {
  const { title, round, actions, note, layOut, draw } = props;
  const [isMaximised, setMaximised] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const caption = useRef<HTMLElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), [isMaximised]);

  const wholeTitle = round ? t("plot.in-round", { title, m: round }) : title;
  const save = () =>
    saveSlide(wholeTitle, caption.current?.textContent ?? "", (surface) => draw(surface, layOut(boxOf(surface))));
  const saveButton = <IconButton icon="download" label={t("plot.save", { title })} onClick={save} />;
  // Present mode ends on Escape too, and must not hear the one that closes this.
  const keepEscape = (event: KeyboardEvent) => event.key === "Escape" && event.stopPropagation();

  return (
    <figure class={`card plot ${props.class ?? ""}`} aria-label={title}>
      <div class="plot-heading">
        <span class="plot-title clipped">{title}</span>
        {!isMaximised && actions}
        <span class="plot-buttons">
          <IconButton icon="maximise" label={t("plot.maximise", { title })} onClick={() => setMaximised(true)} />
          {saveButton}
        </span>
      </div>
      {isMaximised ? <div class="plot-area" /> : <Drawing {...props} />}
      {isMaximised && (
        <dialog ref={dialog} class="plot" aria-label={title} onClose={() => setMaximised(false)} onKeyDown={keepEscape}>
          <div class="plot-heading">
            <span class="plot-title clipped">{wholeTitle}</span>
            {actions}
            {saveButton}
            <IconButton icon="close" label={t("dialog.close")} onClick={() => dialog.current?.close()} />
          </div>
          <Drawing {...props} />
          {note && <div class="plot-note">{note}</div>}
        </dialog>
      )}
      {note && (
        <figcaption ref={caption} class="plot-note">
          {note}
        </figcaption>
      )}
    </figure>
  );
}

const boxOf = ({ width, height, em, font }: Box): Box => ({ width, height, em, font });

function Drawing<Layout>(props: Props<Layout>) {
  const { element, box: room } = useBox();
  const canvas = useRef<HTMLCanvasElement>(null);
  const least = room && props.leastSize?.(room);
  const scrolls = room && least && (least.width > room.width || least.height > room.height);
  const box = scrolls
    ? { ...room, width: Math.max(room.width, least.width), height: Math.max(room.height, least.height) }
    : room;
  const layout = box && props.layOut(box);
  const handlers = usePointer(layout, props);
  useLayoutEffect(() =>
    effect(() => {
      if (!(box && canvas.current)) return;
      paint(canvas.current, box, devicePixelRatio, (surface) => props.draw(surface, layout as Layout));
    }),
  );
  const look = ["plot-area", props.onPick && "pickable", scrolls && "scroller"].filter(Boolean).join(" ");
  const size = box && scrolls ? { width: `${box.width}px`, height: `${box.height}px` } : undefined;
  return (
    <div class={look} ref={element} tabIndex={scrolls ? 0 : undefined} {...handlers}>
      <canvas ref={canvas} role="img" aria-label={props.description} style={size} />
      {layout && props.overlay?.(layout)}
    </div>
  );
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
