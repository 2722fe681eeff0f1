import { say, t } from "../../i18n";
import { result, roundCount } from "../../state/result";
import { ModelFormula } from "../steps/ModelFormula";
import { RoundsTable } from "./RoundsTable";
import { RowsTable } from "./RowsTable";
import "./rounds.css";

export function RoundsPanel() {
  const run = result.value;
  if (!run) return null;
  return (
    <div class="stack rounds-panel">
      {roundCount.value ? <RoundsTable /> : <p class="muted">{t("rounds.none")}</p>}
      {roundCount.value > 0 && (
        <section class="stack" aria-labelledby="model-title">
          <h2 id="model-title">{t("rounds.model")}</h2>
          <ModelFormula m={roundCount.value} />
        </section>
      )}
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
