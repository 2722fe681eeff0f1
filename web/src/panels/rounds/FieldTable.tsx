import type { ComponentChildren } from "preact";
import { count, decimal } from "../../format";
import { say } from "../../i18n";
import type { Detail, Message, Numbers } from "../../state/types";

/** One column, as views/rounds.py sends it. */
interface Field {
  heading: Detail;
  kind: "words" | "figure" | "count" | "decimal" | "verdict";
  cells: ArrayLike<Detail>;
  meaning?: Message;
  asides?: Detail[];
}

export interface Fields {
  /** What identifies each row. */
  keys: Numbers;
  fields: Field[];
}

const alignment = ({ kind }: Field) => (kind === "words" || kind === "verdict" ? kind : "number");

export function Headings({ fields }: { fields: Field[] }) {
  return (
    <thead>
      <tr>
        {fields.map((field, index) => (
          <th key={index} scope="col" class={alignment(field)} title={say(field.meaning ?? field.heading)}>
            {say(field.heading)}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function Cells({ fields, index }: { fields: Field[]; index: number }) {
  return (
    <>
      {fields.map((field, column) => (
        <td key={column} class={alignment(field)}>
          {contentOf(field, field.cells[index], field.asides?.[index])}
        </td>
      ))}
    </>
  );
}

function contentOf({ kind }: Field, cell: Detail, aside?: Detail): ComponentChildren {
  if (kind === "count") return count(cell as number);
  if (kind === "verdict")
    return <span class={(cell as Message).code === "rows.wrong" ? "wrong" : ""}>{say(cell)}</span>;
  if (kind === "decimal") {
    if (!aside) return decimal(cell as number);
    return (
      <>
        <span class="fraction">{say(aside)}</span> <span class="muted">{decimal(cell as number)}</span>
      </>
    );
  }
  return (
    <>
      <span>{say(cell)}</span> {aside && <span class="badge">{say(aside)}</span>}
    </>
  );
}
