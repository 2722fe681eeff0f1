/** What a run gave. It comes from a worker that the program controls, so it is shown only as text, and may be nonsense. */
import type { Failure } from "lab:types";
import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { say, t } from "../../i18n";
import { areSameInputs, inputs } from "../../state/result";
import { Notice } from "../../ui/Notice";
import { Scroller } from "../../ui/Scroller";
import { CurvePlot } from "./CurvePlot";
import { RoundFigures, VerdictCard } from "./ProgramVerdict";
import { holdsOut, isBusy, type ProgramRun, programRun } from "./running";
import { ANSWERS } from "./starters";

// Laying out more would make the page stutter while a flood goes on.
const CHARACTERS_WHILE_RUNNING = 5000;

/** Keeps the rest of the page alive if a report cannot be shown. */
function Guarded({ run, children }: { run: ProgramRun; children: ComponentChildren }) {
  const [fault, retry] = useErrorBoundary();
  useLayoutEffect(() => fault && retry(), [run.report, run.error]);
  return fault ? <Notice kind="error">{t("code.crashed", { cause: String(fault) })}</Notice> : children;
}

export function Results({ source }: { source: string }) {
  const run = programRun.value;
  if (!run) return <Introduction />;
  const isOutdated =
    run.source !== source || !areSameInputs(run.inputs, inputs.value) || run.holdsOut !== holdsOut.value;
  const state = isOutdated && !isBusy(run) ? "outdated" : run.phase;
  return (
    <>
      <p role="status" class="muted small" data-phase={run.phase}>
        {t(`code.phase.${state}`)}
      </p>
      <Guarded run={run}>
        <Findings run={run} />
      </Guarded>
      {run.output && <Output text={isBusy(run) ? run.output.slice(-CHARACTERS_WHILE_RUNNING) : run.output} />}
    </>
  );
}

function Introduction() {
  return (
    <>
      <p>{t("code.intro")}</p>
      <pre class="code-text">record(votes=…, error=…, alpha=…, weights=…)</pre>
      <p>{t("code.intro.entries")}</p>
    </>
  );
}

function Findings({ run }: { run: ProgramRun }) {
  const { verdict, failure } = run.report ?? {};
  const isSilent = run.phase === "ended" && !verdict && !failure && !run.error;
  // A step that is wrong comes before the next one to fill in.
  const isBlankDue = failure?.blank && verdict?.round === undefined;
  return (
    <>
      {run.error && <Notice kind="error">{say(run.error)}</Notice>}
      {failure && !failure.blank && <Fault failure={failure} />}
      <div role="status" class="stack">
        {verdict && <VerdictCard verdict={verdict} summary={isBlankDue ? t("code.blank.so-far") : undefined} />}
        {isBlankDue && <Blank key={failure.blank} step={failure.blank as string} />}
        {isSilent && <h3>{t("code.nothing-recorded")}</h3>}
      </div>
      {isSilent && <Introduction />}
    </>
  );
}

function Fault({ failure: { hint, line, traceback } }: { failure: Failure }) {
  return (
    <Notice kind="error">
      <div class="stack">
        <p>
          {line !== undefined && <strong>{t("code.line", { line })}</strong>} {hint && say(hint)}
        </p>
        {traceback && <pre class="code-text">{String(traceback)}</pre>}
      </div>
    </Notice>
  );
}

const HELP_STEPS = ["hint", "formula", "answer"];

function Blank({ step }: { step: string }) {
  const [shown, setShown] = useState(0);
  return (
    <div class="stack code-card">
      <h3>{t(`code.blank.${step}`)}</h3>
      {shown > 0 && <p>{t(`code.step-hint.${step}`)}</p>}
      {shown > 1 && <p>{t(`code.formula.${step}`)}</p>}
      {shown > 2 && (
        <Scroller label={t("check.help.answer")} class="code-answer">
          <pre>{ANSWERS[step].replace(/^/gm, "    ")}</pre>
        </Scroller>
      )}
      <div>
        <button type="button" onClick={() => setShown((shown + 1) % (HELP_STEPS.length + 1))}>
          {t(`check.help.${HELP_STEPS[shown] ?? "hide"}`)}
        </button>
      </div>
    </div>
  );
}

function Output({ text }: { text: string }) {
  const element = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    const box = element.current?.parentElement;
    if (box) box.scrollTop = box.scrollHeight;
  }, [text]);
  return (
    <>
      <h3>{t("code.output")}</h3>
      <Scroller label={t("code.output")} class="code-output">
        <pre ref={element}>{text}</pre>
      </Scroller>
    </>
  );
}

export function RunFigures() {
  const run = programRun.value;
  const report = run?.report;
  if (!run || !report?.verdict || report.failure?.blank) return null;
  return (
    <Guarded run={run}>
      <div class="code-plots">
        <RoundFigures curves={report.own} verdict={report.verdict} />
        <CurvePlot report={report} curve="train_error" />
        <CurvePlot report={report} curve="error" />
      </div>
    </Guarded>
  );
}
