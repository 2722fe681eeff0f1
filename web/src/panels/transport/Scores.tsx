import { brief, outOf } from "../../format";
import { t } from "../../i18n";
import { progress, type Result } from "../../state/result";
import { concealed, votedRound } from "../../state/stage";

/** How well the vote does at the selected round. Only a test score is called accuracy. */
export function Scores({ run }: { run: Result }) {
  const index = votedRound.value - 1;
  if (!progress.value || index < 0 || concealed.value) return null;
  const { train_error: train, test_error: test } = progress.value;
  const isRegression = run.classes.length === 0;
  const score = (error: number, rows: number) =>
    isRegression ? brief(error) : outOf(Math.round((1 - error) * rows), rows);
  const measure = isRegression ? "error" : "right";
  return (
    <dl class="scores">
      <div>
        <dt>{t(`scores.train.${measure}`)}</dt>
        <dd>{score(train[index], run.train_rows)}</dd>
      </div>
      {run.test_origin && (
        <div class="scores-test">
          <dt>{t(`scores.${run.test_origin}.${measure}`)}</dt>
          <dd>{score(test[index], run.test_rows)}</dd>
        </div>
      )}
    </dl>
  );
}
