import { count } from "../../format";
import { say, t } from "../../i18n";
import { distinctName } from "../../ui/names";
import { Scroller } from "../../ui/Scroller";

const MOST_CLASSES = 30;
/** With more classes the matrix needs the full width. */
export const MOST_ROOMY = 6;
/** Any stronger and the figure on it would be hard to read. */
const DEEPEST_TINT = 30;

export function Confusion({ names, cell }: { names: string[]; cell: (actual: number, predicted: number) => number }) {
  const all = names.map((_, index) => index);
  const totals = all.map((actual) => all.reduce((sum, predicted) => sum + cell(actual, predicted), 0));
  const mistakes = (actual: number) => totals[actual] - cell(actual, actual);
  const shown = [...all]
    .sort((one, other) => mistakes(other) - mistakes(one))
    .slice(0, MOST_CLASSES)
    .sort((one, other) => one - other);
  const shortNames = names.map((name) => say(distinctName(name, names)));
  const isDense = shown.length > MOST_ROOMY;

  function tint(actual: number, predicted: number) {
    const depth = DEEPEST_TINT * Math.sqrt(cell(actual, predicted) / (totals[actual] || 1));
    const colour = `var(${actual === predicted ? "--accent" : "--danger"})`;
    // One point of a gradient, stretched over the cell: older browsers have no other way to mix two colours.
    return `linear-gradient(var(--surface), ${colour}) 0 ${depth}% / 100% 10000%`;
  }

  return (
    <div class={isDense ? "cells confusion dense" : "cells confusion"}>
      <Scroller label={t("evaluate.confusion")}>
        <table>
          <caption>
            {t("evaluate.confusion")}
            {shown.length < all.length && <small>{t("evaluate.confusion.part", { count: shown.length })}</small>}
          </caption>
          <thead>
            <tr>
              <th scope="col">{t("evaluate.confusion.axes")}</th>
              {shown.map((predicted) => (
                <th key={predicted} scope="col" title={names[predicted]}>
                  {shortNames[predicted]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((actual) => (
              <tr key={actual}>
                <th scope="row" title={names[actual]}>
                  {shortNames[actual]}
                </th>
                {shown.map((predicted) => (
                  <td key={predicted} style={{ background: tint(actual, predicted) }}>
                    {isDense && !cell(actual, predicted) ? "" : count(cell(actual, predicted))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </div>
  );
}
