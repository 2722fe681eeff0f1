/** The panel behind each tab. All but the first are fetched when they are opened. */
import type { FunctionComponent } from "preact";
import type { Tab } from "../state/work";
import { lazy } from "../ui/lazy";
import { RoundsPanel } from "./rounds/RoundsPanel";

export const PANELS: Record<Tab, FunctionComponent> = {
  rounds: RoundsPanel,
  code: lazy(async () => (await import("./code/CodePanel")).CodePanel),
  check: lazy(async () => (await import("./check/CheckPanel")).CheckPanel),
  model: lazy(async () => (await import("./model/ModelPanel")).ModelPanel),
  evaluate: lazy(async () => (await import("./evaluate/EvaluatePanel")).EvaluatePanel),
  predict: lazy(async () => (await import("./predict/PredictPanel")).PredictPanel),
  compare: lazy(async () => (await import("./compare/ComparePanel")).ComparePanel),
  steps: lazy(async () => (await import("./steps/StepsPanel")).StepsPanel),
  data: lazy(async () => (await import("./table/TableReview")).TableReview),
};
