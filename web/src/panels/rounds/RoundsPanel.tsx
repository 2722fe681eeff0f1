import { say, t } from "../../i18n";
import { result, roundCount } from "../../state/result";
import { RoundsTable } from "./RoundsTable";
import { RowsTable } from "./RowsTable";
import "./rounds.css";

export function RoundsPanel() {
  const run = result.value;
  if (!run) return null;
  return (
    <div class="stack rounds-panel">
      {roundCount.value ? <RoundsTable /> : <p class="muted">{t("rounds.none")}</p>}
      <RowsTable run={run} />
      <details class="conventions">
        <summary>{t("rounds.conventions")}</summary>
        <ul>
          {run.conventions.map((convention) => (
            <li key={convention.code}>{say(convention)}</li>
          ))}
        </ul>
      </details>
    </div>
  );
}
