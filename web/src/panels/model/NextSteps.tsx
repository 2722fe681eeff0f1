import type { TrainedVerdict } from "lab:types";
import type { ComponentChildren } from "preact";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { change } from "../../state/current";
import { settings, takeAdvice, trainOnAll } from "../../state/inputs";
import type { Result } from "../../state/result";
import { showSection } from "../evaluate/section";

/** What is most worth doing with this model, the most pressing first. */
export function NextSteps({ run, verdict, overlooked }: TrainedVerdict & { run: Result }) {
  const isSound = verdict.warnings.length === 0;
  const rows = count(run.train_rows + run.test_rows);
  return (
    <section class="stack next" aria-labelledby="next-title">
      <h2 id="next-title">{t("next.title")}</h2>
      <ul class="next-steps">
        {!isSound && (
          <Step action={t("next.data")} onClick={() => change({ tab: "data" })}>
            {t("next.data.why", { label: run.label })}
          </Step>
        )}
        {overlooked && !settings.value.balanced && (
          <Step action={t("evaluate.balance")} onClick={() => takeAdvice("balanced", true)}>
            {say(overlooked)}
          </Step>
        )}
        <Step action={t("next.mistakes")} onClick={() => showSection("scores")}>
          {t(run.classes.length ? "next.mistakes.classes" : "next.mistakes.number")}
        </Step>
        <Step action={t("next.suspects")} onClick={() => showSection("suspects")}>
          {t("next.suspects.why")}
        </Step>
        {isSound && run.test_origin === "holdout" && (
          <Step action={t("next.all", { rows })} onClick={trainOnAll}>
            {t("next.all.why")}
          </Step>
        )}
        {isSound && run.test_origin !== "holdout" && (
          <Step action={t("next.predict")} onClick={() => change({ tab: "predict" })}>
            {t("next.predict.why")}
          </Step>
        )}
      </ul>
    </section>
  );
}

function Step({ action, onClick, children }: { action: string; onClick: () => void; children: ComponentChildren }) {
  return (
    <li>
      <button type="button" class="link" onClick={onClick}>
        {action}
      </button>
      <span class="small muted">{children}</span>
    </li>
  );
}
