/** One run's error curves, kept to compare with later runs'. */

import type { Numbers } from "lab:types";
import { t } from "../i18n";
import { change, part } from "../state/current";
import { changeFromResult, type Result } from "../state/result";
import { shortAlgorithmName } from "../ui/names";
import type { Curve } from "./rounds";

const pinned = part("pin");

const withNulls = (values: Numbers) => Array.from(values, (value) => (Number.isFinite(value) ? value : null));
const withNaNs = (values: (number | null)[]) => values.map((value) => value ?? Number.NaN);

/** Errors in predicting one label say nothing about another's, and an error rate is no squared error. */
function pinFor(run: Result) {
  const pin = pinned.value;
  return pin?.label === run.label && pin.isRegression === !run.classes.length ? pin : undefined;
}

export function PinButton({ run, train, test }: { run: Result; train: Numbers; test: Numbers }) {
  function toggle() {
    if (pinFor(run)) return change({ pin: undefined });
    const { label, algorithm, depth, learning_rate: rate } = run;
    const curves = { train: withNulls(train), test: withNulls(test) };
    changeFromResult({ pin: { label, isRegression: !run.classes.length, algorithm, depth, rate, ...curves } });
  }
  return (
    <button type="button" class="quiet" title={t("plot.pin.help")} onClick={toggle}>
      {t(pinFor(run) ? "plot.unpin" : "plot.pin")}
    </button>
  );
}

function nameOf(algorithm: string, depth: number, rate: number): string {
  const name = shortAlgorithmName(algorithm);
  return t(rate === 1 ? "plot.run" : "plot.run-rate", { name, depth, rate });
}

/** What to call the run's own curves. Beside a pinned run's, they must say which run they are. */
export function ownLabels(run: Result): { train: string; test: string } {
  if (!pinFor(run)) return { train: t("plot.train"), test: t("plot.test") };
  const name = nameOf(run.algorithm, run.depth, run.learning_rate);
  return { train: t("plot.current", { run: name }), test: t("plot.pinned-test") };
}

export function pinnedCurves(run: Result): Curve[] {
  const pin = pinFor(run);
  if (!pin) return [];
  const label = t("plot.pinned", { run: nameOf(pin.algorithm, pin.depth, pin.rate) });
  const curves: Curve[] = [
    { label, colour: "muted", mark: "line", values: withNaNs(pin.train), alpha: 0.5 },
    { label: t("plot.pinned-test"), colour: "muted", mark: "dashed", values: withNaNs(pin.test), alpha: 0.7 },
  ];
  return curves.filter(({ values }) => values.length);
}
