import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { language, source } from "../../state/inputs";
import { round } from "../../state/result";
import { Checkbox } from "../../ui/Field";
import { SaveButton } from "../../ui/SaveButton";
import { JobButton } from "../evaluate/JobButton";
import { figureOf } from "./RunsTable";
import { search } from "./studies";
import { scoredModel } from "./verdict";

/** The two things to do with a verdict: better it, and pass it on. */
export function Actions() {
  const [withRows, setWithRows] = useState(false);
  const stem = source.value.name.replace(/\.[^.]*$/, "") || "adaboost";
  return (
    <div class="stack">
      <div class="row spread">
        <JobButton job={search} label={t("search.start")} args={undefined} />
        {round.value > 0 && (
          <div class="row">
            <SaveButton
              label={t("report.save")}
              name={`${stem}-report.html`}
              call="verdict.report"
              args={{ ...scoredModel(), language: language.value, with_rows: withRows }}
            />
            <span class="row small">
              <Checkbox
                label={t("report.with")}
                help={t("report.with.help")}
                checked={withRows}
                onChange={setWithRows}
              />
            </span>
          </div>
        )}
      </div>
      <div role="status" class="search-status">
        <SearchStatus />
      </div>
    </div>
  );
}

function SearchStatus() {
  const found = search.state.value.result;
  if (search.isWorking.value) return <p class="small muted">{t("search.working")}</p>;
  if (!found) return null;
  const { outcome, best, recommended } = found;
  // Classes are ranked by their probabilities, so the winner's accuracy need not be higher.
  const isByProbabilities = outcome === "found" && !best.isRegression;
  const details = {
    measure: t(best.isRegression ? "measure.rmse" : "search.accuracy"),
    figure: figureOf(best.validated, best.isRegression),
    before: figureOf(recommended, best.isRegression),
  };
  return <p class="notice">{t(isByProbabilities ? "search.found.classes" : `search.${outcome}`, details)}</p>;
}
