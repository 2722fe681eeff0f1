import type { Detail, Field } from "lab:types";
import type { ComponentChildren } from "preact";
import { count, decimal } from "../../format";
import { say } from "../../i18n";
import { result } from "../../state/result";
import { Explained } from "../../ui/Explained";
import { distinctName } from "../../ui/names";

const alignment = ({ kind }: Field) => (kind === "words" || kind === "verdict" ? kind : "number");

export function Headings({ fields }: { fields: Field[] }) {
  return (
    <thead>
      <tr>
        {fields.map((field, index) => (
          <th key={index} scope="col" class={alignment(field)} title={field.meaning ? undefined : say(field.heading)}>
            {headingOf(field)}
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

export function headingOf({ heading, word, meaning }: Field): ComponentChildren {
  const text = word ? `${say(word)} ${say(heading)}` : say(heading);
  return meaning ? <Explained meaning={say(meaning)}>{text}</Explained> : text;
}

export function contentOf({ kind }: Field, cell: Detail, aside?: Detail): ComponentChildren {
  if (typeof cell === "number") {
    if (kind === "count") return count(cell);
    if (!aside) return decimal(cell);
    return (
      <>
        <span class="fraction">{say(aside)}</span> <span class="muted">{decimal(cell)}</span>
      </>
    );
  }
  if (kind === "verdict") {
    const isWrong = typeof cell === "object" && "code" in cell && cell.code === "rows.wrong";
    return <span class={isWrong ? "wrong" : ""}>{say(cell)}</span>;
  }
  const words = say(cell);
  const short = typeof cell === "string" ? say(distinctName(cell, result.value?.classes ?? [])) : words;
  return (
    <>
      <span title={short === words ? undefined : words}>{short}</span>{" "}
      {aside && <span class="badge">{say(aside)}</span>}
    </>
  );
}
