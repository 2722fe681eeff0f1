import { t } from "../../i18n";

export interface Measure {
  name: string;
  meaning: string;
  model: string;
  baseline: string;
}

/** Each figure beside what a guess that reads no column would get. */
export function Measures({ measures, guess }: { measures: Measure[]; guess: string }) {
  return (
    <table class="measures" aria-label={t("evaluate.measures")}>
      <thead>
        <tr>
          <th scope="col">{t("evaluate.measure")}</th>
          <th scope="col" class="number">
            {t("evaluate.model")}
          </th>
          <th scope="col" class="number">
            {t("evaluate.baseline")}
            <small>{guess}</small>
          </th>
        </tr>
      </thead>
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
