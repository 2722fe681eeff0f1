import { useState } from "preact/hooks";
import { count, evenPercent } from "../../format";
import { t } from "../../i18n";
import { type Result, round } from "../../state/result";
import { useView } from "../../state/view";
import { Pager } from "../../ui/Pager";
import { Waiting } from "../../ui/Waiting";
import { Bars } from "./Bars";
import { DependencePlot } from "./DependencePlot";
import { ScoreCurve } from "./ScoreCurve";
import { explainedColumn } from "./section";

const PAGE = 10;

export function Columns({ run }: { run: Result }) {
  const { value, error } = useView("explain.importance", { m: round.value }, "calm");
  const [wanted, setFirst] = useState(0);
  if (!value) return <Waiting error={error} />;
  const { columns, unused, has_curves: hasCurves } = value;
  const first = wanted < columns.length ? wanted : 0;
  const selected = columns.find(({ name }) => name === explainedColumn.value) ?? columns.at(0);
  const Effect = hasCurves ? ScoreCurve : DependencePlot;
  const bars = columns.slice(first, first + PAGE).map((column) => ({
    name: (
      <button
        type="button"
        class="link"
        aria-current={column === selected}
        onClick={() => (explainedColumn.value = column.name)}
      >
        {column.name}
      </button>
    ),
    value: column.share ?? Number.NaN,
    isSelected: column === selected,
  }));

  return (
    <div class="halves">
      <div class="stack">
        <h3>{t("explain.importance")}</h3>
        <Bars label={t("explain.importance")} bars={bars} format={evenPercent} range={[0, columns.at(0)?.share ?? 1]} />
        <Pager first={first} size={PAGE} total={columns.length} onMove={setFirst} />
        <p class="small muted">
          {t("explain.importance.meaning")} {unused > 0 && t("explain.unused", { count: unused, shown: count(unused) })}
        </p>
      </div>
      {selected && <Effect run={run} column={selected.index} />}
    </div>
  );
}
