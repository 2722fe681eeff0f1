/** Symbols that say what they mean. Any element with `data-meaning` does so when it is pointed at or has the focus. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./explained.css";

const EDGE_PX = 8;
const TIP = "meaning-tip";

const subject = signal<HTMLElement | undefined>(undefined);

function explain({ target }: Event): void {
  if (!(target instanceof Element) || target.id === TIP) return;
  subject.value = target.closest<HTMLElement>("[data-meaning]") ?? undefined;
}

addEventListener("pointermove", explain);
addEventListener("pointerdown", explain);
addEventListener("focusin", explain);
addEventListener("focusout", () => (subject.value = undefined));
addEventListener("keydown", () => (subject.value = undefined));

export function Explained({ meaning, children }: { meaning: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus is how a keyboard asks for the meaning.
    <span class="explained" tabIndex={0} data-meaning={meaning}>
      {children}
    </span>
  );
}

/** There is one for the page, so that no scrolling box cuts it off. */
export function MeaningTip() {
  const element = useRef<HTMLDivElement>(null);
  const symbol = subject.value;
  useLayoutEffect(() => {
    const tip = element.current;
    if (!symbol || !tip) return;
    const follow = () => place(tip, symbol.getBoundingClientRect());
    follow();
    symbol.setAttribute("aria-describedby", TIP);
    addEventListener("scroll", follow, true);
    return () => {
      symbol.removeAttribute("aria-describedby");
      removeEventListener("scroll", follow, true);
    };
  }, [symbol]);
  if (!symbol) return null;
  return (
    <div ref={element} id={TIP} role="tooltip">
      {symbol.dataset.meaning}
    </div>
  );
}

/** Above the symbol if there is room, and within the window. */
function place(tip: HTMLElement, symbol: DOMRect): void {
  const centred = symbol.left + (symbol.width - tip.offsetWidth) / 2;
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - EDGE_PX;
  tip.style.left = `${Math.max(EDGE_PX, Math.min(centred, rightmost))}px`;
  tip.style.top = `${symbol.top > tip.offsetHeight ? symbol.top - tip.offsetHeight : symbol.bottom}px`;
}
