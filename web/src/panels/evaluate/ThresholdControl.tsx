import { useId } from "preact/hooks";
import { inPerCent } from "../../format";
import { t } from "../../i18n";
import { NumberInput } from "../../ui/NumberInput";
import { EVEN, setThreshold, threshold } from "./threshold";

export function ThresholdControl({ positive }: { positive: string }) {
  const id = useId();
  const value = inPerCent(threshold.value);
  const take = (perCent: number | undefined) => setThreshold(Number(`${perCent}e-2`));
  return (
    <div class="stack threshold">
      <div class="row">
        <label for={id}>{t("threshold.title")}</label>
        <input
          id={id}
          type="range"
          min={1}
          max={99}
          value={value}
          aria-valuetext={`${value}%`}
          onInput={(event) => take(event.currentTarget.valueAsNumber)}
        />
        <label for={`${id}-exact`}>
          <span class="visually-hidden">{t("threshold.exact")}</span>
          <NumberInput id={`${id}-exact`} value={value} min={0} max={100} usual={value} onChange={take} /> %
        </label>
      </div>
      <p class="small muted">
        <span>{t(threshold.value === EVEN ? "threshold.even" : "threshold.moved", { name: positive, value })}</span>
        {threshold.value !== EVEN && (
          <button type="button" class="link" onClick={() => setThreshold(EVEN)}>
            {t("threshold.reset")}
          </button>
        )}
      </p>
    </div>
  );
}
