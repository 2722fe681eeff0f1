import type { Cut } from "lab:types";
import { percent, rounded } from "../format";
import { t } from "../i18n";
import { mostRight, POINTS, scenes } from "./story";

export const ruleInWords = ({ column, threshold }: Cut) => t(`introduction.rule.${column}`, { threshold });

/** What round m did, with its figures. */
export function roundInWords(m: number): string {
  const { rule, right } = scenes[m];
  if (!rule) return t("introduction.start", { total: POINTS.length });
  return t("introduction.round", {
    count: rule.cut.wrong.length,
    error: percent(Number(rule.error.toFixed(2))),
    alpha: rounded(rule.alpha, 2),
    right,
    total: POINTS.length,
  });
}

/** The one idea that round m teaches. */
export const ideaOf = (m: number) => t(`introduction.idea.${m}`, { alone: mostRight });

export function ownCutInWords(cut: Cut): string {
  const isBest = POINTS.length - cut.wrong.length === mostRight;
  const details = { rule: ruleInWords(cut), count: cut.wrong.length };
  return t(isBest ? "introduction.own.best" : "introduction.own", details);
}
