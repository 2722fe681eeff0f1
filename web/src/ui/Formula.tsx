import { useLayoutEffect, useRef } from "preact/hooks";
import { onDemand } from "./lazy";
import { explainSymbols, meanings } from "./symbols";

// KaTeX is large and the first screen needs none of it.
const typesetter = onDemand(() => import("./typeset"));
export const TypesetterFailure = typesetter.Failure;

/** TeX set as mathematics in the line. A long formula breaks after its operators. */
export function Formula({ tex }: { tex: string }) {
  const element = useRef<HTMLSpanElement>(null);
  const loaded = typesetter.get();
  useLayoutEffect(() => {
    if (!element.current || !loaded) return;
    loaded.typeset(tex, element.current);
    explainSymbols(element.current);
  }, [tex, loaded, meanings.value]);
  return <span class="formula" ref={element} />;
}
