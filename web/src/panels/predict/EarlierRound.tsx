import { count } from "../../format";
import { t } from "../../i18n";
import { change } from "../../state/current";
import { round, roundCount } from "../../state/result";

/** A round chosen in another tab is easily forgotten, and here it decides what is predicted and saved. */
export function EarlierRound() {
  if (round.value === roundCount.value) return null;
  return (
    <p class="notice caution">
      {t("predict.earlier-round", { m: count(round.value), total: count(roundCount.value) })}{" "}
      <button type="button" class="link" onClick={() => change({ round: undefined })}>
        {t("predict.use-all-rounds")}
      </button>
    </p>
  );
}
