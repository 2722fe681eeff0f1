/** The decision threshold, which scores, predictions and the saved model all follow. */
import { computed } from "@preact/signals";
import { part } from "../../state/current";
import { changeFromResult, result } from "../../state/result";

export const EVEN = 0.5;

const chosen = part("threshold");

/** A row is positive if that class's probability is above this. */
export const threshold = computed(() => {
  const { label, classes = [] } = result.value ?? {};
  const holds = classes.length === 2 && chosen.value?.label === label && chosen.value?.positive === classes[1];
  return holds ? chosen.value.at : EVEN;
});

export function setThreshold(at: number): void {
  const run = result.value;
  if (run?.classes.length !== 2 || !(at > 0 && at < 1)) return;
  const next = at === EVEN ? undefined : { at, label: run.label, positive: run.classes[1] };
  changeFromResult({ threshold: next }, next && "threshold");
}
