/** A row of Analyse's table of runs, as it is kept in a piece of work. */
import manifest from "lab:manifest";
import type { ModelScore, OptionValues } from "lab:types";
import { anyOf, isNumber, isSwitch, isText, isWhole, oneOf, recordOf, shapedAs } from "./guards";

const RUN_ORIGINS = ["recommended", "textbook", "own", "tried", "found"] as const;

export interface KeptRun {
  /** "tried" and "found" are by the search for settings. */
  origin: (typeof RUN_ORIGINS)[number];
  /** What restores it; and the same with the preset's choices filled in. */
  settings: OptionValues;
  filled: OptionValues;
  /** The share of the rows that was held out. */
  holdout: number;
  isRegression: boolean;
  validated?: ModelScore;
  /** On the held-out rows or the test file. */
  tested?: ModelScore;
}

const isSettings = recordOf(anyOf(isText, isNumber, isSwitch));
const isScore = anyOf(
  oneOf([undefined]),
  shapedAs({
    method: oneOf(["file", "holdout", "cross-validation"]),
    rows: isWhole(1),
    value: isNumber,
    low: isNumber,
    high: isNumber,
    baseline: isNumber,
    is_clearly_better: isSwitch,
    threshold: isNumber,
  }),
);
const namesAlgorithm = shapedAs({ algorithm: oneOf(manifest.options.settings.algorithm.words) });

export const isKeptRun = shapedAs({
  origin: oneOf(RUN_ORIGINS),
  settings: isSettings,
  filled: (filled) => isSettings(filled) && namesAlgorithm(filled),
  holdout: isNumber,
  isRegression: isSwitch,
  validated: isScore,
  tested: isScore,
});
