/** The decision threshold, which scores, predictions and the saved model all follow. */
import { computed } from "@preact/signals";
import { input, isObject, isText } from "../../state/input";
import { result } from "../../state/result";

export const EVEN = 0.5;

const chosen = input<{ at: number; task: string } | undefined>(
  "threshold",
  undefined,
  (value) => isObject(value) && isText(value.task) && typeof value.at === "number" && value.at > 0 && value.at < 1,
);

/** A threshold outlasts a change of settings, but is never carried over to another table or label. */
const task = computed(() => {
  const run = result.value;
  if (run?.classes.length !== 2) return undefined;
  const rows = run.train_rows + (run.test_origin === "holdout" ? run.test_rows : 0);
  return JSON.stringify([run.label, run.classes, run.features.length, rows]);
});

/** A row is positive if that class's probability is above this. */
export const threshold = computed(() => (chosen.value && chosen.value.task === task.value ? chosen.value.at : EVEN));

export function setThreshold(at: number): void {
  if (task.value && at > 0 && at < 1) chosen.value = at === EVEN ? undefined : { at, task: task.value };
}
