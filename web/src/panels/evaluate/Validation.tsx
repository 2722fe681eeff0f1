import manifest from "lab:manifest";
import type { CrossValidation } from "lab:types";
import { signal } from "@preact/signals";
import { brief, count, percent } from "../../format";
import { t } from "../../i18n";
import { ErrorPlot } from "../../plots/ErrorPlot";
import { change } from "../../state/current";
import { settings, takeAdvice } from "../../state/inputs";
import { type Result, round } from "../../state/result";
import { Select } from "../../ui/Field";
import { validation, validationBand } from "./crossValidation";
import { JobButton } from "./JobButton";

const FOLDS = ["3", "5", "10"];
const folds = signal("5");
/** A best round this late in the run may only be the best so far. */
const LATE = 0.9;

export function Validation({ run }: { run: Result }) {
  const found = validation.state.value.result;
  return (
    <div class="halves">
      <div class="stack">
        <p>
          {t("validation.about", { k: folds.value, rows: count(run.train_rows) })}{" "}
          {run.test_origin && t(`validation.untouched.${run.test_origin}`)}
        </p>
        <JobButton job={validation} label={t("validation.start")} args={Number(folds.value)}>
          <Select
            label={t("validation.folds")}
            value={folds.value}
            choices={FOLDS.map((k) => [k, t("validation.k", { k })])}
            onChange={(k) => (folds.value = k)}
          />
        </JobButton>
        <div class="stack" role="status">
          {found && <Findings run={run} found={found} />}
        </div>
      </div>
      <ErrorPlot run={run} band={validationBand.value} />
    </div>
  );
}

function Findings({ run, found: { mean, high, suggested } }: { run: Result; found: CrossValidation }) {
  const isRegression = run.classes.length === 0;
  const show = isRegression ? brief : percent;
  const scaled = isRegression ? Math.sqrt : Number;
  const errorAt = (m: number) =>
    t(isRegression ? "validation.rmse" : "validation.wrong", {
      m,
      error: show(scaled(mean[m - 1])),
      spread: show(scaled(high[m - 1]) - scaled(mean[m - 1])),
    });
  const more = Math.min(4 * mean.length, manifest.options.settings.rounds.high);
  const isFalling = suggested > LATE * run.round_limit && more > run.round_limit;
  const isSelected = suggested === round.value;

  return (
    <>
      <p class="row">
        <strong class="headline">{t("validation.suggested", { count: suggested })}</strong>
        <button type="button" aria-disabled={isSelected} onClick={() => change({ round: suggested })}>
          {t("validation.use", { m: suggested })}
        </button>
      </p>
      <p>
        {errorAt(suggested)} {!isSelected && Number.isFinite(mean[round.value - 1]) && errorAt(round.value)}
      </p>
      {isFalling && (
        <p class="notice">
          <span>{t("validation.falling")}</span>
          <button type="button" class="link" onClick={() => takeAdvice("rounds", more)}>
            {t("validation.more", { count: count(more) })}
          </button>
        </p>
      )}
      <p class="small muted">
        {t("validation.see-plot")} {settings.value.balanced && !isRegression && t("validation.balanced")}
      </p>
    </>
  );
}
