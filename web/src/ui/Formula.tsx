import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

type Typesetter = typeof import("./typeset");

// KaTeX is large and the first screen needs none of it.
const typesetter = signal<Typesetter | undefined>(undefined);

/** TeX set as mathematics in the line. A long formula breaks after its operators. */
export function Formula({ tex }: { tex: string }) {
  const element = useRef<HTMLSpanElement>(null);
  const loaded = typesetter.value;
  useLayoutEffect(() => {
    if (loaded && element.current) loaded.typeset(tex, element.current);
    else void import("./typeset").then((module) => (typesetter.value = module));
  }, [tex, loaded]);
  return <span class="formula" ref={element} />;
}
