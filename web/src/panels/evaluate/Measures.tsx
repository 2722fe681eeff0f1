import { t } from "../../i18n";
import { Head } from "./Head";

export interface Measure {
  name: string;
  meaning: string;
  model: string;
  baseline: string;
}

/** Each figure beside what a guess that reads no column would get. */
export function Measures({ measures, guess }: { measures: Measure[]; guess: string }) {
  const baselineHeading = (
    <>
      {t("evaluate.baseline")}
      <small class="clipped" title={guess}>
        {guess}
      </small>
    </>
  );
  return (
    <table class="measures" aria-label={t("evaluate.measures")}>
      <Head names={[t("evaluate.measure"), t("evaluate.model"), baselineHeading]} numbers={[1, 2]} />
      <tbody>
        {measures.map(({ name, meaning, model, baseline }) => (
          <tr key={name}>
            <th scope="row">
              {name}
              <small>{meaning}</small>
            </th>
            <td class="number">
              <strong>{model}</strong>
            </td>
            <td class="number muted">{baseline}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
