import { useView } from "../../state/view";
import { Lines } from "./Lines";
import { style } from "./NumberStyle";
import type { Line } from "./types";

/** The model after round m. */
export function ModelFormula({ m }: { m: number }) {
  const { value } = useView<Line[]>("steps.model", m ? { m, style: style.value } : undefined);
  return value ? <Lines lines={value} /> : null;
}
