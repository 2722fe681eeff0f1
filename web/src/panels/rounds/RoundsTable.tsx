import type { RoundsPage } from "lab:types";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { say, t } from "../../i18n";
import { change } from "../../state/current";
import { fractions, language, notation } from "../../state/inputs";
import { round, roundCount } from "../../state/result";
import { useView } from "../../state/view";
import { Pager } from "../../ui/Pager";
import { SaveButton } from "../../ui/SaveButton";
import { Scroller } from "../../ui/Scroller";
import { NumberStyle } from "../steps/NumberStyle";
import { Cells, Headings } from "./FieldTable";

const PAGE = 100;

/** The page that holds the selected round. A brief table has no symbols or fractions. */
export function RoundsTable({ isBrief = false }) {
  const total = roundCount.value;
  const first = Math.max(0, Math.floor((round.value - 1) / PAGE) * PAGE);
  const args = { first, last: Math.min(first + PAGE, total), notation: notation.value, fractions: fractions.value };
  const { value } = useView("rounds.table", isBrief ? { ...args, fractions: false, brief: true } : args, "calm");
  const table = useRef<HTMLTableElement>(null);
  useLayoutEffect(() => {
    const box = table.current?.parentElement;
    if (!box) return;
    // An observer also reports the size that it starts with.
    const observer = new ResizeObserver(() => revealSelected(box));
    observer.observe(box);
    return () => observer.disconnect();
  }, [round.value, value]);
  if (!value) return null;
  return (
    <div class="rounds">
      <Scroller label={t("rounds.scroller")}>
        <table aria-label={t("rounds.title")} ref={table}>
          <Headings fields={value.fields} />
          <tbody>
            {Array.from(value.keys, (m, index) => (
              <RoundRow key={index} m={m} table={value} index={index} isSelected={m === round.value} />
            ))}
          </tbody>
        </table>
      </Scroller>
      {value.note && <p class="small muted">{say(value.note)}</p>}
      <div class="row table-tools">
        {!isBrief && <NumberStyle />}
        <Pager first={first} size={PAGE} total={total} onMove={(start) => change({ round: start + 1 })} />
        <SaveButton
          label={t("rounds.csv")}
          name="rounds.csv"
          call="rounds.table_csv"
          args={{ notation: notation.value, language: language.value }}
          class="quiet"
        >
          CSV
        </SaveButton>
      </div>
    </div>
  );
}

function RoundRow({
  m,
  table,
  index,
  isSelected,
}: {
  m: number;
  table: RoundsPage;
  index: number;
  isSelected: boolean;
}) {
  const cells = useMemo(() => <Cells fields={table.fields.slice(1)} index={index} />, [table, index]);
  // Clicking a row is a shortcut for the transport, which keyboards use.
  return (
    <tr class={isSelected ? "selected" : ""} aria-current={isSelected} onClick={() => change({ round: m })}>
      <td class="number">{m}</td>
      {cells}
    </tr>
  );
}

/** Scroll the table's own box, never the page, which would carry the plots out of sight. */
function revealSelected(box: HTMLElement): void {
  const row = box.querySelector<HTMLElement>(".selected");
  if (!row) return;
  const lowest = row.offsetTop + row.offsetHeight - box.clientHeight;
  const highest = row.offsetTop - (box.querySelector("thead")?.offsetHeight ?? 0);
  box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), highest);
}
