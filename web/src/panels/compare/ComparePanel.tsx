import type { Compared, ErrorCurves, Voted } from "lab:types";
import { useEffect, useState } from "preact/hooks";
import { percent } from "../../format";
import { say, t } from "../../i18n";
import { type Layers, PlanePlot } from "../../plots/PlanePlot";
import { plottedColumns } from "../../plots/plane";
import { change, part } from "../../state/current";
import { takeAdvice } from "../../state/inputs";
import { type Result, result, round, roundCount } from "../../state/result";
import { useView } from "../../state/view";
import { Checkbox } from "../../ui/Field";
import { Notice } from "../../ui/Notice";
import { Waiting } from "../../ui/Waiting";
import { ComparedErrors } from "./ComparedErrors";
import "./compare.css";

const LAYERS: Layers = { shading: "vote", cut: false, weights: "before" };
const HELD_OUT = 0.3;
const isGrown = part("comparesGrownTrees");

/** One tree, bagging and boosting on the same rows, in the selected round. */
export function ComparePanel() {
  const run = result.value;
  const { value: compared, error } = useCompared();
  const stage = compared && stageOf(compared);
  const args = { is_grown: isGrown.value, m: round.value, columns: plottedColumns.value };
  const { value: pictures } = useView("compare.pictures", stage === undefined ? undefined : { ...args, stage });
  if (!run || !roundCount.value) return <p class="muted">{t("rounds.none")}</p>;
  if (error) return <Notice kind="note">{say(error)}</Notice>;
  if (!compared) return <Waiting />;
  return (
    <div class="stack compare">
      <div class="compare-pictures">
        {compared.methods.map(({ method }, at) => (
          <Method key={method} run={run} method={method} voted={pictures?.[at]} />
        ))}
      </div>
      <ComparedErrors methods={compared.methods} />
      <div class="row spread">
        <Checkbox
          label={t("compare.grown")}
          checked={isGrown.value}
          onChange={(comparesGrownTrees) => change({ comparesGrownTrees })}
        />
        {run.features.length > 2 && (
          <span class="small muted">{t("plot.note.others", { count: run.features.length - 2 })}</span>
        )}
        {run.test_rows === 0 && <HoldOutOffer />}
      </div>
    </div>
  );
}

/** The worker trains for a slice of time in each call, and each reply asks for the next. */
function useCompared() {
  const [slice, setSlice] = useState(0);
  const view = useView("compare.curves", { is_grown: isGrown.value, rounds: roundCount.value, slice });
  const compared = view.value;
  useEffect(() => {
    if (compared && !compared.done) setSlice(slice + 1);
  }, [compared]);
  return view;
}

/** A long training is drawn anew each time its rounds have doubled, which leaves most of the time for training. */
function stageOf({ methods, done }: Compared): number | undefined {
  if (done) return 0;
  const rounds = methods.map(({ train_error }) => train_error.length);
  return rounds.includes(0) ? undefined : rounds.reduce((sum, each) => sum + 1 + Math.floor(Math.log2(each)), 0);
}

function Method({ run, method, voted }: { run: Result; method: ErrorCurves["method"]; voted?: Voted }) {
  const title = t(`compare.${method}`);
  if (!voted) {
    return (
      <div class="card plot" aria-busy="true">
        <div class="plot-heading">
          <span class="plot-title">{title}</span>
        </div>
        <span class="plot-area muted">{t("compare.training")}</span>
      </div>
    );
  }
  const { picture, depth } = voted;
  const trees = t(depth === 1 ? "compare.stumps" : "compare.trees", { count: picture.m, depth });
  const note = (
    <>
      <strong>{errorsOf(voted)}</strong> <span>{t(`compare.${method}.note`, { trees })}</span>
    </>
  );
  return <PlanePlot {...{ picture, run, title, note }} layers={LAYERS} />;
}

function errorsOf({ train_error: train, test_error: test }: Voted): string {
  if (train === undefined) return t("compare.no-split");
  if (test === undefined) return t("compare.error", { train: percent(train) });
  return t("compare.errors", { train: percent(train), test: percent(test) });
}

function HoldOutOffer() {
  return (
    <span class="small muted">
      {t("compare.no-test")}{" "}
      <button type="button" class="link" onClick={() => takeAdvice("holdout", HELD_OUT)}>
        {t("compare.hold-out", { share: percent(HELD_OUT) })}
      </button>
    </span>
  );
}
