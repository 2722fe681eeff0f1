import manifest from "lab:manifest";
import type { Exercise, OptionValues } from "lab:types";
import { signal } from "@preact/signals";
import { say, t } from "../../i18n";
import { useAction } from "../../state/action";
import { setOption } from "../../state/inputs";
import { Notice } from "../../ui/Notice";
import { OptionField } from "../../ui/OptionField";
import { callEngine } from "../../worker/client";
import { openGenerated } from "../lessons/lessons";
import { clearAnswers } from "./answers";
import { printWorksheet } from "./Worksheet";

const options = signal<OptionValues>({});
const table = manifest.options.problem;

/** New problems, and worksheets of whichever problem is on show. */
export function Practice({ exercise }: { exercise?: Exercise }) {
  const { attempt, error } = useAction();

  const load = () =>
    attempt(async () => {
      const content = await callEngine("checker.problem", { options: options.value });
      openGenerated(content);
      clearAnswers();
      // On a phone the new table is far above these buttons.
      document.querySelector(".check-lines")?.scrollIntoView({ block: "nearest" });
    });

  function loadAny() {
    setOption(options, "problem_number", Math.ceil(Math.random() * table.problem_number.high));
    load();
  }

  return (
    <section class="stack check-practice" aria-labelledby="practice-title">
      <h3 id="practice-title">{t("check.practise")}</h3>
      <div class="row">
        <button type="button" onClick={loadAny}>
          {t("check.new-problem")}
        </button>
        <OptionField table={table} values={options} name="problem_columns" />
        <OptionField table={table} values={options} name="problem_number" />
        <button type="button" onClick={load}>
          {t("check.load-problem")}
        </button>
        {exercise && (
          <span class="row check-print">
            <button type="button" onClick={() => attempt(() => printWorksheet(exercise, false))}>
              {t("check.print-worksheet")}
            </button>
            <button type="button" onClick={() => attempt(() => printWorksheet(exercise, true))}>
              {t("check.print-key")}
            </button>
          </span>
        )}
      </div>
      {error && <Notice kind="error">{say(error)}</Notice>}
    </section>
  );
}
