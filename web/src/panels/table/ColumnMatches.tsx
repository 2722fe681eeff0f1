import type { ColumnMatch, LaterFile } from "lab:types";
import { useState } from "preact/hooks";
import { say, t } from "../../i18n";
import { Select } from "../../ui/Field";
import { Pager } from "../../ui/Pager";
import { correct, type FileRole, pairsOf, withPairs } from "./corrections";

const PAGE = 12;
/** No column's key is blank, so a blank can stand for "not chosen yet". Python reads an empty match as "absent". */
const UNDECIDED = " ";

/** Which column of a later file stands for each column of the training data. `isInDoubt` offers to accept that. */
export function ColumnMatches({ later, file, isInDoubt }: { later: LaterFile; file: FileRole; isInDoubt: boolean }) {
  const [wanted, setFirst] = useState(0);
  const isOpen = ({ name, found, is_needed }: ColumnMatch) =>
    is_needed && found === undefined && !Object.hasOwn(pairsOf("match_column", file), name);
  // In a wide table, the columns that stop the file must not be pages away.
  const matches = [...later.matches];
  if (matches.length > PAGE) matches.sort((one, other) => Number(isOpen(other)) - Number(isOpen(one)));
  const first = wanted < matches.length ? wanted : 0;
  const offered = later.columns.map(
    ({ key, title, example }) => [key, example ? t("table.columns.found", { title, example }) : say(title)] as const,
  );

  /** Once one column is chosen nothing is matched by position, so the others are written down as they are. */
  function choose(name?: string, key?: string) {
    const pairs = matches.flatMap((match) => {
      if (match.name === name) return [[name, key]];
      if (match.found === undefined) return [];
      if (match.found === key) return [[match.name, undefined]];
      return later.by_position ? [[match.name, match.found]] : [];
    });
    correct(withPairs("match_column", Object.fromEntries(pairs), file), file);
  }

  return (
    <div class="stack">
      <ul class="table-grid" aria-label={t("table.columns.title")}>
        {matches.slice(first, first + PAGE).map((match) => (
          <li key={match.name}>
            <span class="clipped" title={match.name}>
              <strong>{match.name}</strong>{" "}
              <span class="muted">
                {match.is_label ? t("table.columns.label") : !match.is_needed && t("table.columns.unread")}
              </span>
            </span>
            <Select
              label={t("table.columns.for", { column: match.name })}
              value={match.found ?? (isOpen(match) ? UNDECIDED : "")}
              choices={[
                ...(isOpen(match) ? [[UNDECIDED, t("table.match.choose")] as const] : []),
                ...offered,
                ["", t("table.columns.absent")],
              ]}
              onChange={(key) => choose(match.name, key)}
            />
          </li>
        ))}
      </ul>
      <div class="row small">
        <Pager first={first} size={PAGE} total={matches.length} onMove={setFirst} />
        {isInDoubt && (
          <button type="button" class="link" onClick={() => choose()}>
            {t("table.columns.accept")}
          </button>
        )}
      </div>
    </div>
  );
}
