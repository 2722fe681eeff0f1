import type { RowsPage } from "lab:types";
import { useComputed } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { t } from "../../i18n";
import { fractions, language, notation } from "../../state/inputs";
import { type Result, round } from "../../state/result";
import { hoveredRow } from "../../state/stage";
import { useView } from "../../state/view";
import { Checkbox } from "../../ui/Field";
import { Pager } from "../../ui/Pager";
import { SaveButton } from "../../ui/SaveButton";
import { Scroller } from "../../ui/Scroller";
import { Cells, Headings } from "./FieldTable";

const PAGE = 25;

/** Each training row in the selected round. */
export function RowsTable({ run }: { run: Result }) {
  const [wantedFirst, setFirst] = useState(0);
  const [heaviest, setHeaviest] = useState(false);
  const first = wantedFirst < run.train_rows ? wantedFirst : 0;
  const style = { notation: notation.value, fractions: fractions.value };
  const args = { m: round.value, first, last: first + PAGE, heaviest, ...style };
  const { value } = useView("rounds.rows", args, "calm");
  if (!value) return null;
  const { m } = value;
  const title = m ? t("rows.title", { m }) : t("rows.title-before");
  return (
    <div class="rows">
      <div class="row spread">
        <h2>{title}</h2>
        <div class="row table-tools">
          {run.has_weights && <Checkbox label={t("rows.heaviest")} checked={heaviest} onChange={setHeaviest} />}
          <Pager first={first} size={PAGE} total={run.train_rows} onMove={setFirst} />
          <SaveButton
            label={t("rows.csv")}
            name={`rows-round-${m}.csv`}
            call="rounds.rows_csv"
            args={{ m, notation: notation.value, language: language.value }}
            class="quiet"
          >
            CSV
          </SaveButton>
        </div>
      </div>
      <Scroller label={title}>
        <table aria-label={t("rows.title-before")} onPointerLeave={() => (hoveredRow.value = undefined)}>
          <Headings fields={value.fields} />
          <tbody>
            {Array.from(value.keys, (row, index) => (
              <DataRow key={row} row={row} table={value} index={index} />
            ))}
          </tbody>
        </table>
      </Scroller>
    </div>
  );
}

function DataRow({ row, table, index }: { row: number; table: RowsPage; index: number }) {
  const cells = useMemo(() => <Cells fields={table.fields} index={index} />, [table, index]);
  const lit = useComputed(() => (hoveredRow.value === row ? "selected" : ""));
  return (
    <tr class={lit} onPointerMove={() => (hoveredRow.value = row)}>
      {cells}
    </tr>
  );
}
