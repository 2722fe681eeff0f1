import type { StepTable as Table } from "lab:types";
import { say, t } from "../../i18n";
import { hoveredRow } from "../../state/stage";
import { Formula } from "../../ui/Formula";
import { Scroller } from "../../ui/Scroller";

const SHORT = 12;

const contentOf = (cell: Table["head"][number]) =>
  typeof cell === "object" && "tex" in cell ? <Formula tex={cell.tex} /> : say(cell);

export function StepTable({ table }: { table: Table }) {
  const { head, rows, marked, caption, indices } = table;
  const classOf = (row: number) =>
    indices && indices[row] === hoveredRow.value ? "selected" : marked[row] ? "marked" : "";
  return (
    <Scroller label={t("steps.rows")}>
      <table class={rows.length > SHORT ? "long" : ""} onPointerLeave={() => (hoveredRow.value = undefined)}>
        {caption && <caption>{say(caption)}</caption>}
        <thead>
          <tr>
            {head.map((cell, column) => (
              <th key={column} scope="col" class="number">
                {contentOf(cell)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row} class={classOf(row)} onPointerMove={() => (hoveredRow.value = indices?.[row])}>
              {cells.map((cell, column) => (
                <td key={column} class="number">
                  {contentOf(cell)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
