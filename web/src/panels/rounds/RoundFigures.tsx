import { say } from "../../i18n";
import { fractions, notation } from "../../state/inputs";
import { round } from "../../state/result";
import { useView } from "../../state/view";
import { contentOf, headingOf } from "./FieldTable";
import "./rounds.css";

/** A slide has room for the rule, its error, its say and what the vote gets wrong. */
const LEFT_OUT = ["round", "rule", "z", "bound", "drawn"];

/** The selected round's line of the table of rounds, large. */
export function RoundFigures() {
  const m = round.value;
  const args = { first: m - 1, last: m, notation: notation.value, fractions: fractions.value };
  const { value } = useView("rounds.table", m ? args : undefined);
  if (!value?.keys.length) return <div />;
  const figures = value.fields.filter((_, index) => !LEFT_OUT.includes(value.names[index]));
  return (
    <div class="round-figures">
      <h2>{say(value.fields[value.names.indexOf("rule")].cells[0])}</h2>
      <dl>
        {figures.map((field, index) => (
          <div key={index}>
            <dt>{headingOf(field)}</dt>
            <dd>{contentOf(field, field.cells[0], field.asides?.[0])}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
