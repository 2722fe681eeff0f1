import type { Classification, ClassReport } from "lab:types";
import { count, decimal, evenPercent, percent, rounded } from "../../format";
import { say, t } from "../../i18n";
import { settings, takeAdvice } from "../../state/inputs";
import { Select } from "../../ui/Field";
import { distinctName } from "../../ui/names";
import { Scroller } from "../../ui/Scroller";
import { Confusion, MOST_ROOMY } from "./Confusion";
import { Head } from "./Head";
import { type Measure, Measures } from "./Measures";
import { ReliabilityPlot } from "./ReliabilityPlot";
import { RocPlot } from "./RocPlot";
import { ThresholdControl } from "./ThresholdControl";

type Props = ClassReport & { rows: number; isTraining: boolean; onClass: (index: number) => void };

const CLASS_FIGURES = ["precision", "recall", "f1"] as const;
const share = (value = Number.NaN) => evenPercent(value);

function measuresOf(props: Props): Measure[] {
  const { names, model, baseline, likely, roc, rows, isTraining } = props;
  const name = names[1];
  const measure = (key: string, of: (figures: Classification) => number | undefined) => ({
    name: t(`measure.${key}`),
    meaning: t(`measure.${key}.meaning`, {
      name,
      correct: count(model.correct),
      rows: count(rows),
      low: percent(likely[0]),
      high: percent(likely[1]),
    }),
    model: share(of(model)),
    baseline: share(of(baseline)),
  });
  const right = measure(isTraining ? "fit" : "accuracy", (each) => each.accuracy);
  const balanced = measure("balanced", (each) => each.balanced_accuracy);
  const logLoss = {
    ...measure("log-loss", () => undefined),
    model: rounded(props.log_loss, 3),
    baseline: rounded(props.baseline_log_loss, 3),
  };
  if (names.length > 2) return [right, balanced, measure("macro-f1", (each) => each.macro_f1), logLoss];
  const ofPositive = CLASS_FIGURES.map((key) => measure(key, (each) => each.classes[1][key]));
  const auc = {
    ...measure("auc", () => undefined),
    ...(roc && { model: decimal(roc.auc, 3), baseline: decimal(0.5, 3) }),
  };
  return [right, ...ofPositive, auc, logLoss];
}

export function ClassScores(props: Props) {
  const { names, model, guess, positive, roc, onClass } = props;
  const isTwo = names.length === 2;
  const cell = (actual: number, predicted: number) => model.confusion[actual * names.length + predicted];
  const called = names.reduce((sum, _, actual) => sum + (actual === positive ? 0 : cell(actual, positive)), 0);
  const { rows: positives, recall = 0 } = model.classes[positive];
  const picker = (
    <Select
      label={t("evaluate.roc.class")}
      value={String(positive)}
      choices={names.map((name, index) => [String(index), distinctName(name, names)])}
      onChange={(index) => onClass(Number(index))}
    />
  );
  const confusion = <Confusion names={names} cell={cell} />;
  return (
    <>
      <div class="halves">
        <div class="stack">
          <Measures measures={measuresOf(props)} guess={t("evaluate.always-class", { name: names[guess] })} />
          {isTwo ? <ThresholdControl positive={names[1]} /> : <ByClass {...props} />}
        </div>
        <div class="stack">
          <Balance {...props} />
          {names.length <= MOST_ROOMY && confusion}
          <RocPlot
            roc={roc}
            name={names[positive]}
            at={[called / (props.rows - positives), recall]}
            actions={!isTwo && picker}
          />
          <ReliabilityPlot {...props.reliability} names={names} />
        </div>
      </div>
      {names.length > MOST_ROOMY && confusion}
    </>
  );
}

function ByClass({ names, model }: Props) {
  return (
    <Scroller label={t("evaluate.by-class")} class="by-class">
      <table>
        <Head
          names={[t("evaluate.class"), t("evaluate.rows"), ...CLASS_FIGURES.map((key) => t(`measure.${key}`))]}
          numbers={[1, 2, 3, 4]}
        />
        <tbody>
          {model.classes.map((figures, index) => (
            <tr key={names[index]}>
              <th scope="row" title={names[index]}>
                {say(distinctName(names[index], names))}
              </th>
              <td class="number">{count(figures.rows)}</td>
              {CLASS_FIGURES.map((key) => (
                <td key={key} class="number">
                  {share(figures[key])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

/** A rare class that the model overlooks, and the way to make it count. */
function Balance({ overlooked }: Props) {
  const isBalanced = settings.value.balanced === true;
  if (!overlooked && !isBalanced) return null;
  return (
    <p class="notice">
      <span>{overlooked && !isBalanced ? say(overlooked) : t("evaluate.balanced")}</span>
      <button type="button" class="link" onClick={() => takeAdvice("balanced", !isBalanced || undefined)}>
        {t(isBalanced ? "evaluate.unbalance" : "evaluate.balance")}
      </button>
    </p>
  );
}
