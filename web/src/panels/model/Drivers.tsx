import { evenPercent } from "../../format";
import { say, t } from "../../i18n";
import { round } from "../../state/result";
import { useView } from "../../state/view";
import { Waiting } from "../../ui/Waiting";
import { showColumn } from "../evaluate/section";

/** The most important columns, each with what it does to the prediction. */
export function Drivers() {
  const { value, error } = useView("verdict.drivers", { m: round.value }, "calm");
  return (
    <section class="stack" aria-labelledby="drivers-title">
      <h2 id="drivers-title">{t("verdict.drivers")}</h2>
      {!value && <Waiting error={error} />}
      {value?.length === 0 && <p class="muted">{t("verdict.no-drivers")}</p>}
      <ol class="drivers">
        {value?.map(({ name, share, effect }) => (
          <li key={name}>
            <button type="button" class="link clipped" title={name} onClick={() => showColumn(name)}>
              {name}
            </button>
            <span class="drivers-bar" style={{ width: `${(100 * share) / value[0].share}%` }} />
            <span class="figure-end" title={t("explain.importance")}>
              {evenPercent(share)}
            </span>
            {effect && <span class="small muted drivers-effect">{say(effect)}</span>}
          </li>
        ))}
      </ol>
    </section>
  );
}
