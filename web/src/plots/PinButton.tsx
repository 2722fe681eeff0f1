/** One run's error curves, kept to compare with later runs'. */

import type { Numbers } from "lab:types";
import { signal } from "@preact/signals";
import { t } from "../i18n";
import { lessonId } from "../state/inputs";
import type { Result } from "../state/result";
import type { Curve } from "./rounds";

interface Pin {
  run: Result;
  train: Numbers;
  test: Numbers;
}

const pinned = signal<Pin | undefined>(undefined);
// Another lesson is another subject.
lessonId.subscribe(() => {
  pinned.value = undefined;
});

export function PinButton(pin: Pin) {
  const toggle = () => (pinned.value = pinned.value ? undefined : pin);
  return (
    <button type="button" class="quiet" title={t("plot.pin.help")} onClick={toggle}>
      {t(pinned.value ? "plot.unpin" : "plot.pin")}
    </button>
  );
}

export function pinnedCurves(run: Result): Curve[] {
  const pin = pinned.value;
  // An error rate and a squared error cannot share an axis.
  if (!pin || !pin.run.classes.length !== !run.classes.length) return [];
  const { algorithm, depth, learning_rate: rate } = pin.run;
  const name = t(`option.algorithm.${algorithm}`).replace(/ ?[(（/].*/, "");
  const label = t(rate === 1 ? "plot.pinned" : "plot.pinned-rate", { name, depth, rate });
  const curves: Curve[] = [
    { label, colour: "muted", mark: "line", values: pin.train, alpha: 0.5 },
    { label: t("plot.pinned-test"), colour: "muted", mark: "dashed", values: pin.test, alpha: 0.7 },
  ];
  return curves.filter(({ values }) => values.length);
}
