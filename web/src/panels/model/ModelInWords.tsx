import type { OptionValues } from "lab:types";
import { count } from "../../format";
import { t } from "../../i18n";
import { change, part } from "../../state/current";
import { phase, result, round, showsOtherWork } from "../../state/result";
import { RECOMMENDED } from "../../state/work";
import { Select } from "../../ui/Field";
import { currentRun, shownRun } from "./runs";

const analyseSettings = part("analyseSettings");

export const algorithmOf = (filled: OptionValues) => t(`option.algorithm.${filled.algorithm}`);

/** Which model Analyse is about, since it need not be the one in Learn. */
export function ModelInWords() {
  const run = result.value;
  const isRecommended = analyseSettings.value?.preset === RECOMMENDED.preset;
  const origin = (currentRun.value ?? shownRun.value)?.origin;
  const rounds = phase.value === "training" ? (run?.round_limit ?? 0) : round.value;
  const trees = { count: rounds, shown: count(rounds), depth: run?.depth ?? 0 };
  return (
    <div class="row model-in-words">
      <Select
        label={t("option.preset")}
        value={isRecommended ? "recommended" : "textbook"}
        choices={[
          ["recommended", t("option.preset.recommended")],
          ["textbook", t("model.textbook")],
        ]}
        onChange={(preset) => change({ analyseSettings: preset === "recommended" ? RECOMMENDED : undefined })}
      />
      {run && origin && !showsOtherWork.value && (
        <p>
          {t("model.in-words", {
            algorithm: algorithmOf(run.filled_settings),
            trees: t(run.depth > 1 ? "model.trees" : "model.stumps", trees),
            rate: run.learning_rate,
          })}{" "}
          <span class="muted">{t(`model.why.${origin}`)}</span>
        </p>
      )}
    </div>
  );
}
