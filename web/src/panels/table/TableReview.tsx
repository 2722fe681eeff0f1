import manifest from "lab:manifest";
import { useState } from "preact/hooks";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { readOptions, source } from "../../state/inputs";
import { useReadingView } from "../../state/view";
import { Field, Select } from "../../ui/Field";
import { OptionField } from "../../ui/OptionField";
import { Pager } from "../../ui/Pager";
import { forgetCorrections, setLayout } from "./corrections";
import { Preview, type Top } from "./Preview";
import { SheetChoice } from "./Remedies";
import { type Summary, useSummary } from "./summary";

const PAGE_COLUMNS = 25;
const OPTIONS = manifest.options.reading;

/** What the reader found. A field is absent where reading did not get that far, or it does not apply. */
interface Review extends Top {
  form?: "text" | "typed" | "workbook" | "arff" | "libsvm";
  separator?: string;
  encoding?: string;
  header?: boolean;
  sheet?: string;
  sheets: string[];
  first: number;
  width: number;
}

/** The Data tab: everything that the reader decided, and a control to overrule each decision. */
export function TableReview() {
  const [first, setFirst] = useState(0);
  const review = useReadingView<Review>("table.review", { first, count: PAGE_COLUMNS }).value;
  const summary = useSummary();
  if (!review || !summary) return <div aria-busy="true" />;
  const { form } = review;
  const isDeclared = form === "arff" || form === "libsvm";
  const isFile = typeof source.value.content !== "string";
  const task = summary.understood && (summary.understood.classes.length ? "classification" : "regression");
  return (
    <div class="stack table-review">
      <div class="row table-overrides">
        {review.sheets.length > 1 && <SheetChoice sheets={review.sheets} sheet={review.sheet} isTest={false} />}
        {form !== "workbook" && <LayoutChoice name="separator" found={review.separator} />}
        {form !== "workbook" && isFile && <LayoutChoice name="encoding" found={review.encoding} />}
        {!isDeclared && <LayoutChoice name="header" found={review.header} />}
        {!isDeclared && <LayoutChoice name="transpose" found={review.transpose} />}
        <Override name="task" automatic={automatic("task", task)} />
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

const wordsFor = (name: string, value: string | boolean) =>
  typeof value === "string" ? t(`option.${name}.${value}`) : t(value ? "field.yes" : "field.no");

/** The name of an option's default, with what it came to. Once it is overruled, that is no longer known. */
function automatic(name: string, found?: string | boolean): string {
  const isKnown = found !== undefined && !(name in readOptions.value);
  return isKnown ? t("table.automatic", { value: wordsFor(name, found) }) : t("field.automatic");
}

function Override(props: { name: string; automatic?: string }) {
  return <OptionField table={OPTIONS} values={readOptions} {...props} />;
}

function LayoutChoice({ name, found }: { name: string; found?: string | boolean }) {
  const values = OPTIONS[name].kind === "switch" ? [true, false] : OPTIONS[name].words;
  const choices = values.map((value) => [String(value), wordsFor(name, value)] as const);
  return (
    <Field label={t(`option.${name}`)} help={t(`option.${name}.help`)}>
      {(id) => (
        <Select
          id={id}
          value={String(readOptions.value[name] ?? "")}
          choices={[["", automatic(name, found)], ...choices]}
          onChange={(key) => setLayout(name, values[choices.findIndex(([each]) => each === key)])}
        />
      )}
    </Field>
  );
}

/** Every class, and all that was skipped or left out. */
function Account({ understood, notes }: Summary) {
  const classes = understood?.classes.map(({ shown, rows }) => `${say(shown)} (${count(rows)})`) ?? [];
  return (
    <div class="small muted table-account">
      {classes.length > 0 && <p>{t("table.all-classes", { classes })}</p>}
      {notes.map(say).map((words) => (
        <p key={words}>{words}</p>
      ))}
    </div>
  );
}
