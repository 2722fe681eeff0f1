import { useId } from "preact/hooks";
import { inPerCent } from "../../format";
import { t } from "../../i18n";
import { EVEN, setThreshold, threshold } from "./threshold";

export function ThresholdControl({ positive }: { positive: string }) {
  const id = useId();
  const value = inPerCent(threshold.value);
  const take = (field: HTMLInputElement) => setThreshold(Number(`${field.value}e-2`));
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
          onInput={(event) => take(event.currentTarget)}
        />
        <span>
          <input
            type="number"
            min={0}
            max={100}
            step="any"
            aria-label={t("threshold.exact")}
            value={value}
            onChange={({ currentTarget }) => {
              take(currentTarget);
              currentTarget.valueAsNumber = inPerCent(threshold.value);
            }}
          />{" "}
          %
        </span>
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
