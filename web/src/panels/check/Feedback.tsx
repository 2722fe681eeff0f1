import type { Help, Mark, Verdict } from "lab:types";
import { useEffect, useRef, useState } from "preact/hooks";
import { say, t } from "../../i18n";
import { Lines } from "../steps/Lines";
import { entryName, isFault } from "./RoundEntries";

const HELP_STEPS = ["hint", "formula", "answer"];

function toneOf(marks: Mark[]): string | undefined {
  if (marks.some(({ status }) => isFault(status))) return "wrong";
  if (marks.some(({ status }) => status === "unsure")) return "unsure";
  return marks.length ? "right" : undefined;
}

/** The round that a verdict stands under: that of the first mistake, or else the last that was checked. */
export function roundOf({ marks }: Verdict, rounds: number): number {
  const mark = marks.find(({ status }) => isFault(status)) ?? marks.at(-1);
  return Math.min(mark?.round ?? 1, rounds);
}

/** A ref for an element that is scrolled into view whenever `shown` changes to something. */
function useKeptInView(shown: unknown) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (shown) element.current?.scrollIntoView({ block: "nearest" });
  }, [shown]);
  return element;
}

export function Feedback({ verdict }: { verdict: Verdict }) {
  const { summary, marks, findings, causes, help } = verdict;
  const element = useKeptInView(verdict);
  return (
    <div ref={element} class="stack check-feedback" data-tone={toneOf(marks)}>
      <h3>{say(summary)}</h3>
      {findings.length > 0 && <p>{findings.map(say).join(" ")}</p>}
      {causes.length > 0 && (
        <ul>
          {causes.map((cause, index) => (
            <li key={index}>{say(cause)}</li>
          ))}
        </ul>
      )}
      {help && <HelpSteps key={JSON.stringify([help.round, help.field, help.formulas])} help={help} />}
      {marks.map(
        ({ round, field, remark }) =>
          remark && (
            <p key={`${round} ${field}`} class="small muted">
              {t("check.remark", { entry: entryName(round, field), remark })}
            </p>
          ),
      )}
    </div>
  );
}

function HelpSteps({ help }: { help: Help }) {
  const [shown, setShown] = useState(0);
  const isSpent = shown === HELP_STEPS.length;
  const element = useKeptInView(shown);
  return (
    <div ref={element} class="stack check-help">
      <div class="row">
        <span class="muted">{t("check.help.for", { entry: entryName(help.round, help.field) })}</span>
        <button type="button" onClick={() => setShown(isSpent ? 0 : shown + 1)}>
          {t(`check.help.${HELP_STEPS[shown] ?? "hide"}`)}
        </button>
      </div>
      {shown > 0 && <p>{say(help.hint)}</p>}
      {shown > 1 && <Lines lines={help.formulas} />}
      {isSpent && (
        <p>
          <strong>{say(help.answer)}</strong>
        </p>
      )}
    </div>
  );
}
