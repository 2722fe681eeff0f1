import katex from "katex";
import "katex/dist/katex.min.css";

export function typeset(tex: string, element: HTMLElement): void {
  // Not strict, since labels in any script may stand inside \text.
  katex.render(tex, element, { strict: false, throwOnError: false });
}
