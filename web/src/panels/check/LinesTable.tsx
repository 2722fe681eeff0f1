import type { Detail } from "lab:types";
import { say } from "../../i18n";

/** A table with the samples in columns, whose first cell in each line is that line's heading. */
export function LinesTable({ lines }: { lines: Detail[][] }) {
  return (
    <table class="check-lines">
      <tbody>
        {lines.map(([heading, ...cells], line) => (
          <tr key={line}>
            <th scope="row">{say(heading)}</th>
            {cells.map((cell, row) => (
              <td key={row}>{say(cell)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
