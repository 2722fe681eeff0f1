import { t } from "../../i18n";
import { ErrorPlot } from "../../plots/ErrorPlot";
import { isEmbed } from "../../sharing/embed";
import { part } from "../../state/current";
import { problem, type Result, result, roundCount } from "../../state/result";
import { Waiting } from "../../ui/Waiting";
import { validationBand } from "../evaluate/crossValidation";
import { savedModel } from "../predict/choice";
import { EarlierRound } from "../predict/EarlierRound";
import { RoundsTable } from "../rounds/RoundsTable";
import { Actions } from "./Actions";
import { Drivers } from "./Drivers";
import { NextSteps } from "./NextSteps";
import { OpenedModel } from "./OpenedModel";
import { RunsTable } from "./RunsTable";
import { VerdictCard } from "./VerdictCard";
import { isLongTraining, useVerdict } from "./verdict";
import "../evaluate/evaluate.css";
import "../rounds/rounds.css";

const origin = part("origin");

export function ModelPanel() {
  const run = result.value;
  if (savedModel.value) return <OpenedModel saved={savedModel.value} />;
  if (!run) return <p class="muted">{t(isBlocked() ? "model.blocked" : "model.none")}</p>;
  return (
    <div class="stack model-panel">
      {origin.value === "lesson" && !isEmbed && <p class="notice">{t("model.lesson")}</p>}
      <EarlierRound />
      {roundCount.value ? <Findings run={run} /> : <p class="muted">{t("rounds.none")}</p>}
      <RunsTable />
      {roundCount.value > 0 && (
        <div class="halves model-rounds">
          <ErrorPlot run={run} band={validationBand.value} />
          {!isLongTraining.value && <RoundsTable isBrief />}
        </div>
      )}
    </div>
  );
}

function isBlocked(): boolean {
  return problem.value !== undefined && problem.value.message.code !== "data.empty";
}

function Findings({ run }: { run: Result }) {
  const { value, error } = useVerdict();
  if (isLongTraining.value) return <p class="muted">{t("model.training")}</p>;
  if (!value) return <Waiting error={error} />;
  return (
    <div class="halves">
      <div class="stack findings">
        <VerdictCard verdict={value.verdict} leaks={value.leaks} isRegression={!run.classes.length} />
        <Actions />
      </div>
      <Drivers />
      <NextSteps run={run} {...value} />
    </div>
  );
}
