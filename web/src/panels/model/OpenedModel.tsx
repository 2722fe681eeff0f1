import type { Source } from "lab:types";
import { t } from "../../i18n";
import { change } from "../../state/current";
import { useReadingView } from "../../state/view";
import { Waiting } from "../../ui/Waiting";
import { VerdictCard } from "./VerdictCard";

export const useAbout = (saved: Source) => useReadingView("predict.about", { model: { saved } });

/** While a saved model is open, its own scores stand in for those of the table behind it. */
export function OpenedModel({ saved }: { saved: Source }) {
  const { value: about, error } = useAbout(saved);
  return (
    <div class="stack opened-model">
      <p class="notice">
        {t("verdict.opened", { name: saved.name })}{" "}
        <button type="button" class="link" onClick={() => change({ savedModel: undefined })}>
          {t("predict.close")}
        </button>
      </p>
      {!about && <Waiting error={error} />}
      {about?.verdict && <VerdictCard verdict={about.verdict} isRegression={about.is_regression} />}
      {about && !about.verdict && <p class="muted">{t("verdict.none")}</p>}
    </div>
  );
}
