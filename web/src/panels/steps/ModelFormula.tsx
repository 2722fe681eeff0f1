import { useView } from "../../state/view";
import { Lines } from "./Lines";
import { style } from "./NumberStyle";

/** The model after round m. */
export function ModelFormula({ m }: { m: number }) {
  const { value } = useView("steps.model", m ? { m, style: style.value } : undefined);
  return value ? <Lines lines={value} /> : null;
}
