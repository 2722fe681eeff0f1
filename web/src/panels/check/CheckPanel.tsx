import type { Exercise } from "lab:types";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { say, t } from "../../i18n";
import { change } from "../../state/current";
import { notation, settings, takeAdvice } from "../../state/inputs";
import { type Result, result } from "../../state/result";
import { useView } from "../../state/view";
import { Notice } from "../../ui/Notice";
import { Scroller } from "../../ui/Scroller";
import { SymbolKey } from "../../ui/symbols";
import { Waiting } from "../../ui/Waiting";
import { PrintedRounds } from "../code/PrintedRounds";
import { NumberStyle, style } from "../steps/NumberStyle";
import { answers, clearAnswers, cleared, restoreAnswers, submitted } from "./answers";
import { Feedback, roundOf } from "./Feedback";
import { LinesTable } from "./LinesTable";
import { Practice } from "./Practice";
import { RoundEntries } from "./RoundEntries";
import "./check.css";

const FEWEST_ROUNDS = 3;

export function CheckPanel() {
  const run = result.value;
  const { value, error } = useView("checker.exercise", { notation: notation.value });
  const uncovered = value && "reason" in value ? value.reason : undefined;
  const exercise = value && "lines" in value ? value : undefined;
  return (
    <div class="stack check">
      {run && !value && <Waiting error={error} />}
      {uncovered && (
        <Notice kind="note">
          {say(uncovered)}{" "}
          {uncovered.code === "check.uncovered.settings" && (
            <button type="button" class="link" onClick={takeTextbookSettings}>
              {t("check.use-textbook")}
            </button>
          )}
        </Notice>
      )}
      {exercise?.held_out && (
        <Notice kind="caution">
          {say(exercise.held_out)}{" "}
          <button type="button" class="link" onClick={() => takeAdvice("holdout", 0)}>
            {t("check.use-all-rows")}
          </button>
        </Notice>
      )}
      {run && exercise && <Sheet run={run} exercise={exercise} />}
      <PrintedRounds isOpen={uncovered?.code === "check.uncovered.rows"} />
      <Practice exercise={exercise} />
    </div>
  );
}

function takeTextbookSettings() {
  const { algorithm, depth, learning_rate, preset, min_leaf, min_leaf_weight, row_share, column_share, ...others } =
    settings.value;
  change({ settings: others });
}

function Sheet({ run, exercise }: { run: Result; exercise: Exercise }) {
  const [asked, setAsked] = useState(FEWEST_ROUNDS);
  const rounds = submitted.value;
  const { value: verdict } = useView("checker.check", rounds && { rounds, style: style.value });
  // There is always a round to go on with, so their number tells nothing of the answer.
  const shown = Math.min(Math.max(asked, answers.value.length + 1), exercise.most_rounds);
  const canRestore = cleared.value.length > 0 && !answers.value.length;

  function check(event: Event) {
    event.preventDefault();
    submitted.value = answers.value;
  }

  return (
    <form class="stack" onSubmit={check}>
      <p class="muted small">{t("check.intro")}</p>
      <div class="row spread">
        <Scroller label={t("check.data")}>
          <LinesTable lines={exercise.lines} />
        </Scroller>
        <NumberStyle />
        <SymbolKey />
      </div>
      <div class="check-rounds">
        {Array.from({ length: shown }, (_, index) => (
          <Fragment key={index}>
            <RoundEntries m={index + 1} run={run} exercise={exercise} marks={verdict?.marks ?? []} />
            <div role="status">
              {verdict && roundOf(verdict, shown) === index + 1 && <Feedback verdict={verdict} />}
            </div>
          </Fragment>
        ))}
      </div>
      <p class="muted small">{t("check.weights-note")}</p>
      <div class="row check-actions">
        <button type="submit" class="primary">
          {t("check.check")}
        </button>
        <button
          type="button"
          class="quiet"
          disabled={shown === exercise.most_rounds}
          onClick={() => setAsked(shown + 1)}
        >
          {t("check.add-round")}
        </button>
        <button type="button" class="quiet" onClick={canRestore ? restoreAnswers : clearAnswers}>
          {t(canRestore ? "check.unclear" : "check.clear")}
        </button>
      </div>
    </form>
  );
}
