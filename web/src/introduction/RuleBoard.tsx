import type { Cut } from "lab:types";
import { t } from "../i18n";
import { Board, Points, SCALES, SIZE } from "./Board";
import { CutHandle } from "./CutHandle";
import { ownCut, POINTS, round, scenes } from "./story";
import { ruleInWords } from "./words";

/** The newest rule, with the points that it gets wrong and their new weights. In round 0 it is the visitor's own. */
export function RuleBoard() {
  const m = round.value;
  const { rule, weights } = scenes[m];
  const cut = rule?.cut ?? ownCut.value;
  const score = t("introduction.right", { right: POINTS.length - cut.wrong.length, total: POINTS.length });
  return (
    <Board
      class={rule ? "rule-board staged" : "rule-board"}
      title={rule ? t("introduction.rule.title", { m }) : t("introduction.own.title")}
      score={score}
      description={ruleInWords(cut)}
    >
      <Sides key={m} cut={cut} />
      <Points weights={weights} wrong={cut.wrong} ringsKey={m} />
      {!rule && <CutHandle />}
    </Board>
  );
}

function Sides({ cut: { column, threshold } }: { cut: Cut }) {
  const { width, height } = SIZE;
  const at = SCALES[column](threshold);
  const [below, above, line] =
    column === 0
      ? [`M0 0H${at}V${height}H0z`, `M${width} 0H${at}V${height}H${width}z`, `M${at} 0V${height}`]
      : [`M0 ${height}V${at}H${width}V${height}z`, `M0 0V${at}H${width}V0z`, `M0 ${at}H${width}`];
  return (
    <g class="board-sides">
      <path class="region" fill="var(--class-0)" d={below} />
      <path class="region" fill="var(--class-1)" d={above} />
      <path class="board-cut" d={line} pathLength={1} />
    </g>
  );
}
