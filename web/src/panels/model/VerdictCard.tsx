import type { Leak, Message, ModelScore, ModelVerdict } from "lab:types";
import { say, t } from "../../i18n";
import { showsOtherWork } from "../../state/result";
import { setRole } from "../table/corrections";
import "./model.css";

interface Props {
  verdict: ModelVerdict;
  isRegression: boolean;
  /** The columns that can be left out, which a saved model's cannot. */
  leaks?: Leak[];
}

/** The score to go by, beside the baseline's, and every reason to doubt it. */
export function VerdictCard({ verdict, isRegression, leaks }: Props) {
  const { score, figure, baseline, measure, comparison, scores, warnings } = verdict;
  const isDoubted = warnings.length > 0 || score.method === "training";
  return (
    <section class="stack verdict-card" aria-label={t("verdict.title")}>
      <p class="verdict-headline">
        <strong class={isDoubted ? "doubted" : ""}>{figure}</strong> {say(measure)}
      </p>
      <Warnings warnings={warnings} leaks={leaks} />
      {score.method !== "training" && <Comparison {...{ score, figure, baseline, isRegression }} />}
      <p>{say(comparison)}</p>
      <ul class="small muted verdict-scores">
        {scores.map((each, place) => (
          <li key={place}>{say(each)}</li>
        ))}
      </ul>
    </section>
  );
}

export function Warnings({ warnings, leaks = [] }: { warnings: Message[]; leaks?: Leak[] }) {
  const leaveOut = ({ name, key }: Leak) => (
    <button key={key} type="button" onClick={() => showsOtherWork.peek() || setRole(key, "ignore")}>
      {t("verdict.leave-out", { name })}
    </button>
  );
  return (
    <>
      {warnings.map((warning) => (
        <div key={warning.code} class="notice caution stack verdict-warning">
          <p>{say(warning)}</p>
          {warning.code === "verdict.leak" && leaks.length > 0 && <div class="row">{leaks.map(leaveOut)}</div>}
        </div>
      ))}
    </>
  );
}

/** Two bars on one scale. The words around them say the same, so a screen reader passes over them. */
function Comparison(props: { score: ModelScore; figure: string; baseline: string; isRegression: boolean }) {
  const { value, low, high, baseline } = props.score;
  const whole = props.isRegression ? Math.max(high, baseline) || 1 : 1;
  const across = (length: number) => `${(100 * length) / whole}%`;
  return (
    <div class="comparison" aria-hidden="true">
      <span>{t("evaluate.model")}</span>
      <span class="comparison-track">
        <span class="comparison-model" style={{ width: across(value) }} />
        <span class="comparison-interval" style={{ left: across(low), width: across(high - low) }} />
      </span>
      <span class="figure-end">{props.figure}</span>
      <span>{t("evaluate.baseline")}</span>
      <span class="comparison-track">
        <span class="comparison-baseline" style={{ width: across(baseline) }} />
      </span>
      <span class="figure-end">{props.baseline}</span>
    </div>
  );
}
