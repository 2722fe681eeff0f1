import type { ComponentChildren } from "preact";

/** A box for a table that may be too wide or too long. It takes the focus, so that keys can scroll it. */
export function Scroller(props: { label: string; class?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari does not make scrolling boxes focusable by itself.
    <section class={`scroller ${props.class ?? ""}`} aria-label={props.label} tabIndex={0}>
      {props.children}
    </section>
  );
}
