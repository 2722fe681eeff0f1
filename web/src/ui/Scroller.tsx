import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";

/** A box for a table that may be too wide or too long. It takes the focus, so that keys can scroll it. */
export function Scroller(props: { label: string; class?: string; children: ComponentChildren }) {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const box = element.current as HTMLElement;
    // Marking may change the box's height, which an observer must not do while it reports.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => markOverflow(box)));
    for (const part of [box, ...box.children]) observer.observe(part);
    return () => observer.disconnect();
  }, []);
  return (
    <section
      ref={element}
      class={`scroller ${props.class ?? ""}`}
      aria-label={props.label}
      data-hint={t("scroller.hint")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari does not make scrolling boxes focusable by itself.
      tabIndex={0}
      onScroll={(event) => markOverflow(event.currentTarget)}
    >
      {props.children}
    </section>
  );
}

/** Phones show no scroll bar, so the styles must say that there is more. */
function markOverflow(box: HTMLElement): void {
  const hidden = box.scrollWidth - box.clientWidth;
  box.toggleAttribute("data-wide", hidden > 1);
  box.toggleAttribute("data-more", hidden - box.scrollLeft > 1);
}
