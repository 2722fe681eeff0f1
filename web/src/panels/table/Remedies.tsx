import type { Message } from "lab:types";
import { useState } from "preact/hooks";
import { say, t } from "../../i18n";
import { Field, Select } from "../../ui/Field";
import { remediesFor } from "./answers";
import { correct, type FileRole, withPairs } from "./corrections";
import { SheetChoice } from "./Overrides";

/** The controls that answer one of the reader's errors or notes. `columns` holds the training file's keys. */
export function Remedies({ message, file, columns = [] }: { message: Message; file: FileRole; columns?: string[] }) {
  if (message.code === "data.unseen-labels") return <MatchLabels key={say(message)} message={message} file={file} />;
  if (message.code === "data.sheet" || message.code === "data.empty-sheet") {
    return <SheetChoice sheets={message.details.sheets as string[]} sheet={message.details.sheet} file={file} />;
  }
  return (
    <>
      {remediesFor(message, file, columns).map(([words, act]) => (
        <button key={words} type="button" class="link" onClick={act}>
          {words}
        </button>
      ))}
    </>
  );
}

/** No class is blank, so a blank can stand for "not chosen yet". Python reads an empty match as "leave out". */
const UNDECIDED = " ";

function MatchLabels({ message, file }: { message: Message; file: FileRole }) {
  const { values, matches, choices } = message.details as Record<string, string[]>;
  const [picked, setPicked] = useState(matches.map((match) => match || UNDECIDED));
  const offered = [...choices.map((name) => [name, name] as const), ["", t("table.match.drop")] as const];
  const pairs = Object.fromEntries(values.map((value, at) => [value, picked[at]]));
  return (
    <div class="stack table-matches">
      {values.map((value, at) => (
        <Field key={value} label={t("table.match", { value })}>
          {(id) => (
            <Select
              id={id}
              value={picked[at]}
              choices={picked[at] === UNDECIDED ? [[UNDECIDED, t("table.match.choose")], ...offered] : offered}
              onChange={(name) => setPicked(picked.map((each, place) => (place === at ? name : each)))}
            />
          )}
        </Field>
      ))}
      <button
        type="button"
        disabled={picked.includes(UNDECIDED)}
        onClick={() => correct(withPairs("match_label", pairs, file), file)}
      >
        {t("table.match.apply")}
      </button>
    </div>
  );
}
