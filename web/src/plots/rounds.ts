/** What the plots against the round have in common. */

import type { Numbers } from "lab:types";
import { t } from "../i18n";
import { change } from "../state/current";
import { roundCount } from "../state/result";
import type { Axis, LegendItem, Stroke } from "./frame";
import type { Pointer } from "./pointer";

/** A value for each round, with how it is drawn. */
export interface Curve extends LegendItem {
  mark: Stroke;
  values: Numbers;
}

export function roundAxis(first: number, last: number): Axis {
  const margin = Math.max(0.5, (last - first) / 100);
  return { title: t("rounds.round"), domain: [first - margin, Math.max(last, 1) + margin], whole: true };
}

export function pickRound({ x, frame }: Pointer): void {
  change({ round: Math.max(1, Math.min(Math.round(frame.x.invert(x)), roundCount.value)) });
}
