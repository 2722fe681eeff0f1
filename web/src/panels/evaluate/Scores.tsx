import { useState } from "preact/hooks";
import { count } from "../../format";
import { t } from "../../i18n";
import { extent } from "../../plots/frame";
import { settings, takeAdvice } from "../../state/inputs";
import { progress, type Result, round } from "../../state/result";
import { useView } from "../../state/view";
import { Waiting } from "../../ui/Waiting";
import { Warnings } from "../model/VerdictCard";
import { useVerdict } from "../model/verdict";
import { ClassScores } from "./ClassScores";
import { RegressionScores } from "./RegressionScores";
import { section } from "./section";
import { threshold } from "./threshold";

const OFFERED_HOLDOUT = 0.2;
const CLEARLY_WORSE = 1.2;
/** A difference of fewer wrong rows is chance. */
const FEWEST_ROWS_LOST = 10;

/** Whether more rounds have done clear harm on the test rows. */
function isPastItsBest(run: Result, m: number): boolean {
  const errors = [...(progress.value?.test_error ?? [])].slice(0, m);
  const [now, best] = [errors[m - 1], extent(errors)[0]];
  const isChance = run.classes.length > 0 && (now - best) * run.test_rows < FEWEST_ROWS_LOST;
  // With balanced classes, the plain error is not what training aims at.
  return now > CLEARLY_WORSE * best && !isChance && !settings.value.balanced;
}

export function Scores({ run }: { run: Result }) {
  const [onTraining, setOnTraining] = useState(false);
  const [positive, setPositive] = useState(0);
  const args = { m: round.value, on_training: onTraining, threshold: threshold.value, positive };
  const { value, error } = useView("evaluate.scores", args);
  const found = useVerdict().value;
  if (!value) return <Waiting error={error} />;
  const { m, part, rows, classification, regression } = value;
  const isTraining = part === "train";
  const toValidation = (
    <button type="button" class="link" onClick={() => (section.value = "validation")}>
      {t("evaluate.to-validation")}
    </button>
  );

  return (
    <>
      <p class={isTraining ? "notice caution" : undefined}>
        <span>{t(`evaluate.on.${part}`, { m, rows: count(rows), count: rows })}</span>
        {run.test_origin ? (
          <button type="button" class="link" onClick={() => setOnTraining(!onTraining)}>
            {t(onTraining ? `evaluate.show.${run.test_origin}` : "evaluate.show.train")}
          </button>
        ) : (
          <>
            <button type="button" class="link" onClick={() => takeAdvice("holdout", OFFERED_HOLDOUT)}>
              {t("evaluate.hold-out")}
            </button>
            {toValidation}
          </>
        )}
      </p>
      {found && <Warnings warnings={found.verdict.warnings} leaks={found.leaks} />}
      {isPastItsBest(run, m) && (
        <p class="notice caution">
          <span>{t("evaluate.past-best")}</span>
          {toValidation}
        </p>
      )}
      {classification && <ClassScores {...classification} rows={rows} isTraining={isTraining} onClass={setPositive} />}
      {regression && <RegressionScores {...regression} rows={rows} label={run.label} />}
    </>
  );
}
