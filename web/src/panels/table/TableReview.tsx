import type { LaterFile, Review } from "lab:types";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { untilOtherWork } from "../../state/current";
import { source, testSource } from "../../state/inputs";
import { problem } from "../../state/result";
import { useReadingView } from "../../state/view";
import { Checkbox } from "../../ui/Field";
import { Pager } from "../../ui/Pager";
import { Waiting } from "../../ui/Waiting";
import { Classes } from "./Classes";
import { ColumnMatches } from "./ColumnMatches";
import { forgetCorrections, optionsOf } from "./corrections";
import { Override, SheetChoice } from "./Overrides";
import { Preview } from "./Preview";
import { firstLine, onlySkipped, showOnlySkipped, useSummary } from "./summary";

const PAGE_COLUMNS = 25;
const ABOUT_CELLS = ["decimal", "dates", "first_year", "bare_percent", "strays_missing", "pad_rows", "pool"];

const firstColumn = untilOtherWork(0);

/** The Data tab: the plan, and a control to overrule each part of it. */
export function TableReview() {
  const page = { first: firstColumn.value, first_line: firstLine.value, only_skipped: onlySkipped.value };
  const review = useReadingView("table.review", { ...page, count: PAGE_COLUMNS }).value;
  const summary = useSummary();
  if (!review || !summary) return <Waiting />;
  const { lines, labels, test } = review;
  const task = summary.understood && (summary.understood.classes.length ? "classification" : "regression");
  return (
    <div class="stack table-review">
      <FileChoices {...review} task={task} />
      <div class="stack">
        {review.width > PAGE_COLUMNS && (
          <div class="row small">
            {t("table.columns")}
            <Pager
              first={review.first}
              size={PAGE_COLUMNS}
              total={review.width}
              onMove={(to) => (firstColumn.value = to)}
            />
          </div>
        )}
        {lines.lines.length > 0 && <Preview {...review} />}
        <div class="row small">
          <Pager first={lines.first} size={lines.size} total={lines.total} onMove={(to) => (firstLine.value = to)} />
          {lines.skipped > 0 && (
            <Checkbox
              label={t("table.only-skipped", { count: count(lines.skipped) })}
              checked={onlySkipped.value}
              onChange={showOnlySkipped}
            />
          )}
          {Object.keys(optionsOf()).length > 0 && (
            <button type="button" class="link" onClick={forgetCorrections}>
              {t("table.reset")}
            </button>
          )}
        </div>
      </div>
      {labels.length > 0 && <Classes labels={labels} />}
      {test && testSource.value && <TestFile {...test} />}
      <div class="small muted">
        {summary.notes.map(say).map((words) => (
          <p key={words}>{words}</p>
        ))}
      </div>
    </div>
  );
}

function FileChoices({ file, header, header_lines, transpose, task }: Review & { task?: string }) {
  const { form, separator, encoding, sheet, sheets = [] } = file ?? {};
  const isDeclared = form === "arff" || form === "libsvm";
  const isFile = typeof source.value.content !== "string";
  return (
    <div class="stack">
      <div class="row table-overrides">
        {sheets.length > 1 && <SheetChoice sheets={sheets} sheet={sheet} file="train" />}
        {form !== "workbook" && <Override name="separator" found={separator} />}
        {form !== "workbook" && isFile && <Override name="encoding" found={encoding} />}
        {!isDeclared && <Override name="header" found={header} />}
        {!isDeclared && <Override name="transpose" found={transpose} />}
        <Override name="task" found={task} />
      </div>
      <details>
        <summary class="small">{t("table.more")}</summary>
        <div class="row table-overrides">
          {!isDeclared && <Override name="header_lines" found={header_lines.join(",")} />}
          {["skip_lines", "keep_lines", ...ABOUT_CELLS].map((name) => (
            <Override key={name} name={name} />
          ))}
        </div>
      </details>
    </div>
  );
}

function TestFile(later: LaterFile) {
  return (
    <section class="stack" aria-labelledby="table-test">
      <h3 id="table-test">{t("table.test-file")}</h3>
      <div class="row table-overrides">
        {later.sheets.length > 1 && <SheetChoice sheets={later.sheets} sheet={later.sheet} file="test" />}
        <Override name="test_skip_lines" file="test" />
        <Override name="test_keep_lines" file="test" />
      </div>
      <ColumnMatches later={later} file="test" isInDoubt={problem.value?.message.code === "data.no-match"} />
    </section>
  );
}
