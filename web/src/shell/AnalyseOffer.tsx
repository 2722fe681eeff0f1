import { count } from "../format";
import { t } from "../i18n";
import { part, untilOtherWork } from "../state/current";
import { result, showsOtherWork } from "../state/result";
import { openWorkspace } from "../state/workspace";
import { Notice } from "../ui/Notice";

/** From this many rows, a table is one to predict from rather than to follow by hand. */
const MANY_ROWS = 100;

const origin = part("origin");
const runsInAnalyse = part("runs");
const isDeclined = untilOtherWork(false);

export function AnalyseOffer() {
  const run = result.value;
  if (!run || origin.value !== "own" || showsOtherWork.value || isDeclined.value) return null;
  const rows = run.train_rows + run.test_rows;
  if (rows < MANY_ROWS || runsInAnalyse.value.length > 0) return null;
  return (
    <Notice kind="note" onDismiss={() => (isDeclined.value = true)}>
      <div class="row">
        {t("workspace.offer", { rows: count(rows) })}
        <button type="button" class="link" onClick={() => openWorkspace("analyse")}>
          {t("workspace.offer.accept")}
        </button>
      </div>
    </Notice>
  );
}
