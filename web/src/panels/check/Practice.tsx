import manifest from "lab:manifest";
import type { Exercise, OptionValue, OptionValues } from "lab:types";
import { signal } from "@preact/signals";
import { say, t } from "../../i18n";
import { useAction } from "../../state/action";
import { withOption } from "../../state/inputs";
import { openProblem } from "../../state/opening";
import { Notice } from "../../ui/Notice";
import { OptionField } from "../../ui/OptionField";
import { callEngine } from "../../worker/client";
import { printWorksheet } from "./Worksheet";

const options = signal<OptionValues>({});
const table = manifest.options.problem;

function setOption(name: string, value: OptionValue | undefined): void {
  options.value = withOption(options.value, name, value);
}

/** New problems, and worksheets of whichever problem is on show. */
export function Practice({ exercise }: { exercise?: Exercise }) {
  const { attempt, error } = useAction();

  const load = () =>
    attempt(async () => {
      const number = String(options.value.problem_number ?? table.problem_number.default);
      const content = await callEngine("checker.problem", { options: options.value });
      openProblem(t("check.problem-name", { number }), content);
      // On a phone the new table is far above these buttons.
      document.querySelector(".check-lines")?.scrollIntoView({ block: "nearest" });
    });

  function loadAny() {
    setOption("problem_number", Math.ceil(Math.random() * table.problem_number.high));
    load();
  }

  return (
    <section class="stack check-practice" aria-labelledby="practice-title">
      <h3 id="practice-title">{t("check.practise")}</h3>
      <div class="row">
        <button type="button" onClick={loadAny}>
          {t("check.new-problem")}
        </button>
        <OptionField table={table} values={options.value} onChange={setOption} name="problem_columns" />
        <OptionField table={table} values={options.value} onChange={setOption} name="problem_number" />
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
