import { brief, outOf, percent } from "../../format";
import { t } from "../../i18n";
import { progress, result } from "../../state/result";
import { concealed, votedRound } from "../../state/stage";

/** On fewer rows a percentage sounds surer than it is, so the count stands beside it. */
const FEW_ROWS = 100;

/** How well the vote does at the selected round. Only a test score is called accuracy, and it never stands alone. */
export function RoundScores() {
  const run = result.value;
  const index = votedRound.value - 1;
  if (!run || !progress.value || index < 0 || concealed.value) return null;
  const { train_error: train, test_error: test } = progress.value;
  const isRegression = run.classes.length === 0;
  const measure = isRegression ? "error" : "right";
  function score(error: number, rows = FEW_ROWS): string {
    if (Number.isNaN(error)) return t("rounds.not-measured");
    if (isRegression) return brief(error);
    return rows < FEW_ROWS ? outOf(Math.round((1 - error) * rows), rows) : percent(1 - error);
  }
  return (
    <dl class="scores">
      <div>
        <dt>{t(`scores.train.${measure}`)}</dt>
        <dd>{score(train[index], run.test_origin ? undefined : run.train_rows)}</dd>
      </div>
      {run.test_origin && (
        <div class="scores-test">
          <dt>{t(`scores.${run.test_origin}.${measure}`)}</dt>
          <dd>{score(test[index], run.test_rows)}</dd>
        </div>
      )}
      {run.baseline_error !== undefined && (
        <div title={t(`scores.baseline.${measure}`)}>
          <dt>{t("scores.baseline")}</dt>
          <dd>{score(run.baseline_error)}</dd>
        </div>
      )}
    </dl>
  );
}
