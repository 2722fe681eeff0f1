import type { ReadingSummary, Understood } from "lab:types";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { shows } from "../../sharing/embed";
import { testSource } from "../../state/inputs";
import { problem } from "../../state/result";
import { Field, Select } from "../../ui/Field";
import { distinctName } from "../../ui/names";
import { openDataTab } from "./answers";
import { correct, setRole } from "./corrections";
import { Remedies } from "./Remedies";
import { isLeftOut, useSummary } from "./summary";
import "./table.css";

const MOST_CLASSES = 6;

/** What was understood, in brief, and the way out of an error. */
export function TableSummary() {
  const summary = useSummary();
  if (!summary) return null;
  const { columns, named, label, understood } = summary;
  const fault = problem.value?.where === "settings" ? undefined : problem.value;
  return (
    <div class="stack table-summary">
      {fault && fault.message.code !== "data.empty" && (
        <div class="row small table-remedies">
          <Remedies message={fault.message} columns={columns} file={fault.where === "test" ? "test" : "train"} />
          {fault.message.code !== "data.test-unlabelled" && <ReviewLink words={t("table.fix.adjust")} />}
        </div>
      )}
      {label !== undefined && (
        <Field label={t("option.label")} help={t("option.label.help")}>
          {(id) => (
            <Select
              id={id}
              value={columns[label]}
              choices={columns.map((key) => [key, named ? key : t("data.column", { number: key })])}
              onChange={(key) => setRole(key, "label")}
            />
          )}
        </Field>
      )}
      <div class="stack" aria-live="polite">
        {understood && <Counts {...understood} />}
        <Notes {...summary} />
      </div>
    </div>
  );
}

function Counts({ rows, features, classes }: Understood) {
  const size = [
    t("table.rows", { count: rows, shown: count(rows) }),
    t("table.features", { count: features, shown: count(features) }),
  ];
  if (!classes.length) return <p class="small muted">{[...size, t("table.regression")].join(" · ")}</p>;
  const names = classes.map(({ shown }) => shown);
  return (
    <div class="small">
      <p class="muted">{size.join(" · ")}</p>
      <ul class="table-classes" aria-label={t("table.classes")}>
        {classes.slice(0, MOST_CLASSES).map((each, index) => (
          <li key={each.name}>
            <span class="table-class clipped" title={each.shown}>
              {say(distinctName(each.shown, names))}
            </span>{" "}
            <span class="muted">({count(each.rows)})</span>{" "}
            {classes.length === 2 && index === 1 && <span class="badge">{t("table.positive")}</span>}
          </li>
        ))}
        {classes.length > MOST_CLASSES && (
          <li class="muted">{t("table.more-classes", { count: classes.length - MOST_CLASSES })}</li>
        )}
        {classes.length === 2 && (
          <li>
            <button
              type="button"
              class="link"
              aria-label={t("table.swap.name")}
              onClick={() => correct({ positive: classes[0].name })}
            >
              {t("table.swap")}
            </button>
          </li>
        )}
      </ul>
    </div>
  );
}

function Notes({ notes, test_notes, columns, understood }: ReadingSummary) {
  const own = notes.filter((note) => !isLeftOut(note));
  const ofTest = testSource.value ? test_notes : [];
  const unused = understood?.unused ?? [];
  if (!own.length && !ofTest.length && !unused.length) return null;
  return (
    <ul class="notice table-notes">
      {[...own, ...ofTest].map((note, at) => {
        const isTest = at >= own.length;
        const words = isTest ? t("table.test-note", { note }) : say(note);
        return (
          <li key={words}>
            {words} <Remedies message={note} columns={columns} file={isTest ? "test" : "train"} />
          </li>
        );
      })}
      {unused.length > 0 && (
        <li>
          {t("table.unused", { columns: unused })} <ReviewLink words={t("table.fix.review")} />
        </li>
      )}
    </ul>
  );
}

function ReviewLink({ words }: { words: string }) {
  return shows("data") ? (
    <button type="button" class="link" onClick={openDataTab}>
      {words}
    </button>
  ) : null;
}
