import { useComputed } from "@preact/signals";
import { useEffect, useId } from "preact/hooks";
import { say, t } from "../../i18n";
import { change, part, workId } from "../../state/current";
import { language } from "../../state/inputs";
import { result } from "../../state/result";
import { useView } from "../../state/view";
import { Checkbox } from "../../ui/Field";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { SaveButton } from "../../ui/SaveButton";
import { engineState } from "../../worker/client";
import { Editor } from "./Editor";
import { Results, RunFigures } from "./Results";
import { holdsOut, isBusy, keepSpare, programRun, run, stop } from "./running";
import { exerciseProgram, textbookProgram } from "./starters";
import "./code.css";

const code = part("code");

export function CodePanel() {
  const source = code.value ?? textbookProgram();
  const { value: about, error: refusal } = useView("code.about", { holds_out: holdsOut.value });
  const keysId = useId();
  const isEngineReady = engineState.value.phase === "ready";
  useEffect(() => {
    keepSpare(isEngineReady);
    return () => keepSpare(false);
  }, [isEngineReady]);
  // An endless loop must not go on where its Stop button cannot be seen.
  useEffect(() => stop, []);

  const isRunning = useComputed(() => isBusy(programRun.value)).value;
  const failure = useComputed(() => programRun.value?.report?.failure).value;
  const isAsRun = programRun.peek()?.source === source;
  const start = () => refusal || void run(source);

  return (
    <div class="stack code">
      <div class="row spread">
        <div class="row">
          <button type="button" class="primary" disabled={Boolean(refusal)} onClick={start}>
            <Icon name="play" /> {t("code.run")}
          </button>
          <button type="button" disabled={!isRunning} onClick={stop}>
            {t("code.stop")}
          </button>
          {result.value?.test_origin !== "file" && (
            <Checkbox
              label={t("code.hold-out")}
              checked={holdsOut.value}
              onChange={(on) => change({ codeHoldsOut: on })}
            />
          )}
        </div>
        <div class="row">
          <span class="muted small">{t("code.start-from")}</span>
          <button type="button" class="quiet" title={t("code.replaces")} onClick={() => change({ code: undefined })}>
            textbook.py
          </button>
          <button
            type="button"
            class="quiet"
            title={t("code.replaces")}
            onClick={() => change({ code: exerciseProgram() })}
          >
            {t("code.exercise")}
          </button>
          {!refusal && <Downloads source={source} />}
        </div>
      </div>
      {refusal && <Notice kind="note">{say(refusal)}</Notice>}
      <div class="code-columns">
        <div class="stack">
          <Editor
            key={workId.value}
            label={t("code.editor")}
            describedBy={keysId}
            value={source}
            mark={isAsRun && failure?.line ? { line: failure.line, isToDo: Boolean(failure.blank) } : undefined}
            onChange={(text) => change({ code: text }, "code")}
            onRun={start}
          />
          <p class="small">{about?.map(say).join(" ")}</p>
          <p id={keysId} class="muted small">
            {t("code.keys")}
          </p>
        </div>
        <div class="stack">
          <Results source={source} />
        </div>
      </div>
      <RunFigures />
    </div>
  );
}

function Downloads({ source }: { source: string }) {
  const args = { source, holds_out: holdsOut.value, language: language.value };
  return (
    <>
      <SaveButton
        class="quiet"
        label={t("code.save-script")}
        name="adaboost.py"
        call="code.download"
        args={{ ...args, form: "script" }}
      >
        .py
      </SaveButton>
      <SaveButton
        class="quiet"
        label={t("code.save-notebook")}
        name="adaboost.ipynb"
        call="code.download"
        args={{ ...args, form: "notebook" }}
      >
        .ipynb
      </SaveButton>
    </>
  );
}
