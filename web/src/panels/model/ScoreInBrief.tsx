import type { ModelVerdict, Source } from "lab:types";
import { say, t } from "../../i18n";
import { change } from "../../state/current";
import { tab } from "../../state/inputs";
import { savedModel } from "../predict/choice";
import { useAbout } from "./OpenedModel";
import { useVerdict } from "./verdict";

/** Beside the tabs: the score of the model that predicts, whether it was trained here or opened. */
export function ScoreInBrief() {
  return savedModel.value ? <OfOpened saved={savedModel.value} /> : <OfTrained />;
}

function OfTrained() {
  const verdict = useVerdict().value?.verdict;
  return verdict ? <Figures {...verdict} /> : null;
}

function OfOpened({ saved }: { saved: Source }) {
  const about = useAbout(saved).value;
  if (!about) return null;
  return (
    <div class="row">
      <span class="badge clipped opened-name">{saved.name}</span>
      {about.verdict ? <Figures {...about.verdict} /> : <p class="scores muted">{t("verdict.none")}</p>}
    </div>
  );
}

function Figures({ score, short_measure, figure, baseline, warnings }: ModelVerdict) {
  return (
    <div class="row">
      <dl class="scores">
        <div class="scores-test">
          <dt>{say(short_measure)}</dt>
          <dd>{figure}</dd>
        </div>
        {score.method !== "training" && (
          <div>
            <dt>{t("evaluate.baseline")}</dt>
            <dd>{baseline}</dd>
          </div>
        )}
      </dl>
      {warnings.length > 0 && !["model", "evaluate"].includes(tab.value) && (
        <button type="button" class="link small" onClick={() => change({ tab: "model" })}>
          {t("verdict.warnings", { count: warnings.length })}
        </button>
      )}
    </div>
  );
}
