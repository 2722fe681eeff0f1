import type { Source } from "lab:types";
import { inPerCent } from "../../format";
import { say, t } from "../../i18n";
import { useAction } from "../../state/action";
import { change } from "../../state/current";
import { language } from "../../state/inputs";
import { useReadingView } from "../../state/view";
import { FileButton } from "../../ui/FileButton";
import { Notice } from "../../ui/Notice";
import { SaveButton } from "../../ui/SaveButton";
import { callEngine } from "../../worker/client";
import { EVEN } from "../evaluate/threshold";
import { otherScores } from "../model/runs";
import { modelChoice, savedModel } from "./choice";
import { EarlierRound } from "./EarlierRound";
import { FileRows } from "./FileRows";
import { TypedRow } from "./TypedRow";
import "./predict.css";

export function PredictPanel() {
  const model = modelChoice.value;
  const saved = savedModel.value;
  const { value: about, error } = useReadingView("predict.about", model && { model });
  const { attempt, error: refusal } = useAction();

  /** A file that is not a model leaves the present one in place. */
  const open = (file: Source) =>
    attempt(async () => {
      await callEngine("predict.about", { model: { saved: file } });
      change({ savedModel: file });
    });

  const fault = refusal ?? error;
  return (
    <div class="stack predict">
      <div class={saved ? "row spread model saved" : "row spread model"}>
        <p role="status">
          {!model && t("predict.no-model")}
          {model && !about && !error && <progress aria-label={t("predict.waiting")} />}
          {about && (
            <>
              <strong>{about.file ? t("predict.saved", { name: about.file }) : t("predict.trained")}</strong>{" "}
              {t("predict.model", { label: about.label, count: about.rounds })}{" "}
              {about.positive &&
                about.threshold !== EVEN &&
                t("predict.threshold", { name: about.positive, value: inPerCent(about.threshold) })}
            </>
          )}{" "}
          {saved && (
            <button type="button" class="link" onClick={() => change({ savedModel: undefined })}>
              {t("predict.close")}
            </button>
          )}
        </p>
        <div class="row">
          {model && !saved && (
            <SaveButton
              label={t("predict.save")}
              name="adaboost-model.json"
              call="predict.model_json"
              args={{ model, others: otherScores.value }}
            />
          )}
          {model && (
            <SaveButton
              label={t("predict.export")}
              name="adaboost_model.py"
              call="predict.python"
              args={{ model, language: language.value }}
            />
          )}
          <FileButton label={t("predict.open")} accept=".json,application/json" onFile={open} />
        </div>
      </div>
      {!saved && <EarlierRound />}
      {fault && <Notice kind="error">{say(fault)}</Notice>}
      {model && about && (
        <>
          <TypedRow model={model} form={about} />
          <FileRows model={model} />
        </>
      )}
    </div>
  );
}
