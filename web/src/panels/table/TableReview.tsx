import manifest from "lab:manifest";
import type { ReadingSummary } from "lab:types";
import { useState } from "preact/hooks";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { readOptions, source } from "../../state/inputs";
import { useReadingView } from "../../state/view";
import { OptionField } from "../../ui/OptionField";
import { Pager } from "../../ui/Pager";
import { Waiting } from "../../ui/Waiting";
import { correct, forgetCorrections, setLayout } from "./corrections";
import { Preview } from "./Preview";
import { SheetChoice } from "./Remedies";
import { useSummary } from "./summary";

const PAGE_COLUMNS = 25;

/** The Data tab: everything that the reader decided, and a control to overrule each decision. */
export function TableReview() {
  const [first, setFirst] = useState(0);
  const review = useReadingView("table.review", { first, count: PAGE_COLUMNS }).value;
  const summary = useSummary();
  if (!review || !summary) return <Waiting />;
  const { form, separator, encoding, sheet, sheets = [] } = review.file ?? {};
  const isDeclared = form === "arff" || form === "libsvm";
  const isFile = typeof source.value.content !== "string";
  const task = summary.understood && (summary.understood.classes.length ? "classification" : "regression");
  return (
    <div class="stack">
      <div class="row table-overrides">
        {sheets.length > 1 && <SheetChoice sheets={sheets} sheet={sheet} isTest={false} />}
        {form !== "workbook" && <Override name="separator" found={separator} write={setLayout} />}
        {form !== "workbook" && isFile && <Override name="encoding" found={encoding} write={setLayout} />}
        {!isDeclared && <Override name="header" found={review.header} write={setLayout} />}
        {!isDeclared && <Override name="transpose" found={review.transpose} write={setLayout} />}
        <Override name="task" found={task} />
      </div>
      <details>
        <summary class="small">{t("table.more")}</summary>
        <div class="row table-overrides">
          {["decimal", "dates", "strays_missing", "pad_rows"].map((name) => (
            <Override key={name} name={name} />
          ))}
        </div>
      </details>
      {review.rows.length > 0 && <Preview {...review} />}
      <div class="row spread small">
        <Pager first={review.first} size={PAGE_COLUMNS} total={review.width} onMove={setFirst} />
        {Object.keys(readOptions.value).length > 0 && (
          <button type="button" class="link" onClick={forgetCorrections}>
            {t("table.reset")}
          </button>
        )}
      </div>
      <Account {...summary} />
    </div>
  );
}

/** The control for one of the reader's decisions. Until it is overruled, it says what the reader found. */
function Override({ name, found, write }: { name: string; found?: string | boolean; write?: typeof setLayout }) {
  const value = typeof found === "string" ? `option.${name}.${found}` : found ? "field.yes" : "field.no";
  const isKnown = found !== undefined && !(name in readOptions.value);
  const automatic = isKnown ? t("table.automatic", { value: t(value) }) : undefined;
  const onChange: typeof setLayout = write ?? ((option, next) => correct({ [option]: next }));
  return <OptionField table={manifest.options.reading} values={readOptions.value} {...{ name, automatic, onChange }} />;
}

/** Every class, and all that was skipped or left out. */
function Account({ understood, notes }: ReadingSummary) {
  const classes = understood?.classes.map(({ shown, rows }) => `${say(shown)} (${count(rows)})`) ?? [];
  return (
    <div class="small muted">
      {classes.length > 0 && <p>{t("table.all-classes", { classes })}</p>}
      {notes.map(say).map((words) => (
        <p key={words}>{words}</p>
      ))}
    </div>
  );
}
