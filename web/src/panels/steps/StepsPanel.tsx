import type { StepView } from "lab:types";
import { useLayoutEffect, useRef } from "preact/hooks";
import { say, t } from "../../i18n";
import { plottedColumns } from "../../plots/plane";
import { change, workId } from "../../state/current";
import { chosen, language, selectedRound, step } from "../../state/inputs";
import { phase, round, roundCount } from "../../state/result";
import { useView } from "../../state/view";
import { STEPS } from "../../state/work";
import { Notice } from "../../ui/Notice";
import { SaveButton } from "../../ui/SaveButton";
import { SymbolKey } from "../../ui/symbols";
import type { ArgumentsOf } from "../../worker/protocol";
import { AlphaPlot } from "./AlphaPlot";
import { Candidates } from "./Candidates";
import { DrawnRows } from "./DrawnRows";
import { Lines } from "./Lines";
import { NumberStyle, style } from "./NumberStyle";
import { isAsking, toggleQuestion } from "./question";
import { StepTable } from "./StepTable";
import { canTakeOver, choose } from "./takeOver";
import "./steps.css";

export function StepsPanel() {
  useFirstRound();
  const m = round.value;
  const { value: view, error } = useView("steps.step", m ? { m, name: step.value, style: style.value } : undefined);
  return (
    <div class="steps stack">
      {view && <Stepper view={view} />}
      <Choices />
      {view ? (
        <Working view={view} />
      ) : (
        <p class="muted">{error ? say(error) : t(m ? "steps.waiting" : "rounds.none")}</p>
      )}
      <div class="row spread steps-foot">
        <NumberStyle />
        <SymbolKey />
        {view && (
          <span class="row small">
            <Save form="latex" name="LaTeX" extension="tex" />
            <Save form="markdown" name="Markdown" extension="md" />
          </span>
        )}
      </div>
    </div>
  );
}

/** The working is read from its start. A mere glance at it leaves the other tabs on the last round. */
function useFirstRound(): void {
  useLayoutEffect(() => {
    if (selectedRound.peek() !== undefined) return;
    const id = workId.peek();
    change({ round: 1, step: STEPS[0] });
    return () => {
      const isUnread = workId.peek() === id && selectedRound.peek() === 1 && step.peek() === STEPS[0];
      if (isUnread) change({ round: undefined });
    };
  }, [workId.value]);
}

function Stepper({ view: { m, name, titles } }: { view: StepView }) {
  return (
    <div class="row spread">
      <ol class="stepper" aria-label={t("steps.list", { m })}>
        {STEPS.map((each) => (
          <li key={each}>
            <button
              type="button"
              class="quiet"
              aria-current={each === step.value ? "step" : undefined}
              onClick={() => change({ step: each })}
            >
              {say(titles[each])}
            </button>
          </li>
        ))}
      </ol>
      <button type="button" class={isAsking.value ? "primary" : ""} onClick={toggleQuestion}>
        {t(isAsking.value ? "steps.ask.reveal" : "steps.ask")}
      </button>
      <span class="visually-hidden" role="status">
        {t("steps.position", { m, step: STEPS.indexOf(name) + 1, title: titles[name] })}
      </span>
    </div>
  );
}

/** The rounds that were taken over, each with its way back. */
function Choices() {
  const rounds = Object.keys(chosen.value).map(Number);
  if (!rounds.length || !canTakeOver.value) return null;
  return (
    <Notice kind="note">
      {rounds.map((m) => (
        <span key={m} class="taken">
          {t(m > roundCount.value && phase.value === "idle" ? "steps.taken.unused" : "steps.taken", { m })}{" "}
          <button type="button" class="link" aria-label={t("steps.taken.undo.label", { m })} onClick={() => choose(m)}>
            {t("steps.taken.undo")}
          </button>
        </span>
      ))}
    </Notice>
  );
}

function Working({ view: { m, name, step: shown, search, alpha_curve: curve, draw } }: { view: StepView }) {
  const element = useRef<HTMLDivElement>(null);
  // When a step's controls go, the focus must not fall to the lists below, which the arrow keys would then change.
  const hadFocus = element.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) element.current?.focus({ preventScroll: true });
  }, [name]);
  // The reply to "Ask the class" is on its way, and the step still here may hold the answer.
  if (isAsking.value && name !== step.value) return <div class="working" />;
  return (
    <div ref={element} class={`working ${name} ${search || shown.table || curve ? "with-table" : ""}`} tabIndex={-1}>
      {search ? <Candidates m={m} lines={shown.lines} search={search} /> : <Lines lines={shown.lines} />}
      {shown.table && <StepTable table={shown.table} />}
      {draw && <DrawnRows draw={draw} />}
      {curve && <AlphaPlot curve={curve} />}
    </div>
  );
}

function Save({
  form,
  name,
  extension,
}: {
  form: ArgumentsOf<"steps.document">["form"];
  name: string;
  extension: string;
}) {
  const args = { m: round.value, style: style.value, form, language: language.value, columns: plottedColumns.value };
  return (
    <SaveButton
      label={t("steps.save", { name })}
      name={`adaboost-working.${extension}`}
      call="steps.document"
      args={args}
      class="quiet"
    >
      {name}
    </SaveButton>
  );
}
