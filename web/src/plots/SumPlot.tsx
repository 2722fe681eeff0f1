import type { Sum } from "lab:types";
import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { Figure } from "./Figure";
import type { PlottedRun } from "./plane";
import { alphaOf, drawSum } from "./sum/drawSum";
import { layOutSum, type SumLayout } from "./sum/layout";

interface Props {
  sum: Sum;
  run: PlottedRun;
  title?: string;
  actions?: ComponentChildren;
  /** With this, each term is a button. */
  onSelect?: (m: number) => void;
}

/** α₁ × [learner] + α₂ × [learner] + … = [vote]. It asks the worker for nothing. */
export function SumPlot({ sum, run, title, actions, onSelect }: Props) {
  return (
    <Figure
      class="sum"
      title={title ?? t(sum.is_additive ? "sum.title" : "sum.title.median")}
      round={sum.m}
      description={t("sum.description", { m: sum.m })}
      actions={actions}
      layOut={(box) => layOutSum(sum, box)}
      draw={(surface, layout) => drawSum(surface, layout, sum, run)}
      overlay={onSelect && ((layout) => <TermButtons {...layout} m={sum.m} onSelect={onSelect} />)}
    />
  );
}

function TermButtons({ slots, height, m, onSelect }: SumLayout & { m: number; onSelect: (m: number) => void }) {
  return (
    <>
      {slots.map((slot) => {
        if (slot.kind !== "term") return null;
        const { term, left, top, width } = slot;
        const label = t("sum.select", { m: term.m, alpha: alphaOf(term), rule: term.rule });
        return (
          <button
            key={term.m}
            type="button"
            class="sum-term"
            aria-label={label}
            title={label}
            aria-current={term.m === m}
            style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
            onClick={() => onSelect(term.m)}
          />
        );
      })}
    </>
  );
}
