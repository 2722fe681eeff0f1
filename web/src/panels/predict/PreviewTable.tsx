import type { PredictionsPage } from "lab:types";
import { percent } from "../../format";
import { say, t } from "../../i18n";
import { Scroller } from "../../ui/Scroller";
import { Head } from "../evaluate/Head";

export function PreviewTable(props: {
  preview: PredictionsPage;
  asked: number | undefined;
  onAsk: (row: number) => void;
}) {
  const { names, rows, first, tally } = props.preview;
  const { probability_of: name } = rows[0].answer;
  const chance = name === undefined ? [] : [tally ? t("predict.probability-of", { name }) : t("predict.probability")];
  return (
    <div class="cells">
      <Scroller label={t("predict.preview")}>
        <table>
          <Head
            names={[t("rows.line"), t("reasons.prediction"), ...chance, t("predict.reasons"), ...names]}
            numbers={chance.length ? [0, 2] : [0]}
          />
          <tbody>
            {rows.map(({ line, cells, answer: { prediction, probability } }, index) => (
              <tr key={line} class={first + index === props.asked ? "selected" : ""}>
                <td class="number muted">{line}</td>
                <th scope="row">{say(prediction)}</th>
                {probability !== undefined && <td class="number">{percent(probability)}</td>}
                <td>
                  <button
                    type="button"
                    class="link small"
                    aria-expanded={first + index === props.asked}
                    onClick={() => props.onAsk(first + index)}
                  >
                    {t("predict.why")}
                  </button>
                </td>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </div>
  );
}
