import { useState } from "preact/hooks";
import { count, evenPercent } from "../../format";
import { t } from "../../i18n";
import { type Result, round } from "../../state/result";
import { useView } from "../../state/view";
import { Pager } from "../../ui/Pager";
import { Waiting } from "../../ui/Waiting";
import { Bars } from "./Bars";
import { ScoreCurve } from "./ScoreCurve";

const PAGE = 10;

export function Columns({ run }: { run: Result }) {
  const { value, error } = useView("explain.importance", { m: round.value });
  const [picked, setPicked] = useState<string | undefined>(undefined);
  const [wanted, setFirst] = useState(0);
  if (!value) return <Waiting error={error} />;
  const { columns, unused, has_curves: hasCurves } = value;
  const first = wanted < columns.length ? wanted : 0;
  const selected = hasCurves ? (columns.find(({ name }) => name === picked) ?? columns.at(0)) : undefined;
  const bars = columns.slice(first, first + PAGE).map((column) => ({
    name: hasCurves ? (
      <button type="button" class="link" aria-current={column === selected} onClick={() => setPicked(column.name)}>
        {column.name}
      </button>
    ) : (
      column.name
    ),
    value: column.share,
    isSelected: column === selected,
  }));

  return (
    <div class="halves">
      <div class="stack">
        <h3>{t("explain.importance")}</h3>
        <Bars label={t("explain.importance")} bars={bars} format={evenPercent} range={[0, columns.at(0)?.share ?? 1]} />
        <Pager first={first} size={PAGE} total={columns.length} onMove={setFirst} />
        <p class="small muted">
          {t("explain.importance.meaning", { m: round.value })}{" "}
          {unused > 0 && t("explain.unused", { count: unused, shown: count(unused) })}{" "}
          {!hasCurves && t("explain.no-curves")}
        </p>
      </div>
      {selected && <ScoreCurve run={run} column={selected.index} />}
    </div>
  );
}
