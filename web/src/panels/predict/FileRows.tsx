import type { Message, PredictionsPage, RowsFile } from "lab:types";
import { useEffect, useState } from "preact/hooks";
import { brief, count, outOf } from "../../format";
import { say, t } from "../../i18n";
import { amend } from "../../state/current";
import { language, testSource } from "../../state/inputs";
import { problem } from "../../state/result";
import { useReadingView } from "../../state/view";
import { FileButton } from "../../ui/FileButton";
import { IconButton } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { Pager } from "../../ui/Pager";
import { SaveButton } from "../../ui/SaveButton";
import { Reasons } from "../evaluate/Reasons";
import { ColumnMatches } from "../table/ColumnMatches";
import { Override, SheetChoice } from "../table/Overrides";
import { Remedies } from "../table/Remedies";
import { loadRows, type ModelChoice, rowsFile, rowsOptions } from "./choice";
import { PreviewTable } from "./PreviewTable";

interface RowsRequest {
  model: ModelChoice;
  file: RowsFile;
}

const PAGE = 10;
const ABOUT_LINES = ["separator", "encoding", "header", "header_lines", "skip_lines", "keep_lines", "transpose"];
const OVERRIDES = [...ABOUT_LINES, "decimal", "dates", "bare_percent", "pad_rows", "strays_missing"];
const UNMATCHED = ["data.no-match", "data.missing-columns", "data.other-width"];

export function FileRows({ model }: { model: ModelChoice }) {
  const file = rowsFile.value;
  // A test file with no labels can only have been meant for this.
  const unlabelled = problem.value?.message.code === "data.test-unlabelled" ? testSource.value : undefined;
  useEffect(() => {
    if (unlabelled && !rowsFile.value) amend({ rowsFile: unlabelled });
  }, [unlabelled]);
  function onPaste(event: ClipboardEvent) {
    event.preventDefault();
    loadRows({ name: "", content: new Blob([event.clipboardData?.getData("text/plain") ?? ""]) });
  }
  return (
    <section class="stack" aria-labelledby="file-rows">
      <h3 id="file-rows">{t("predict.rows")}</h3>
      <div class="row">
        <FileButton label={t("predict.file")} onFile={loadRows} />
        <input
          type="text"
          aria-label={t("predict.paste")}
          placeholder={t("predict.paste")}
          onPaste={onPaste}
          onChange={({ currentTarget: { value } }) => value.trim() && loadRows({ name: "", content: value })}
        />
        {file ? (
          <span class="rows-name">
            {file.name || t("source.pasted")}
            <IconButton icon="close" label={t("predict.remove")} onClick={() => loadRows(undefined)} />
          </span>
        ) : (
          <span class="small muted">{t("predict.rows.hint")}</span>
        )}
      </div>
      {file && <PredictedFile key={file} model={model} file={{ source: file, options: rowsOptions.value }} />}
    </section>
  );
}

function PredictedFile(request: RowsRequest) {
  const [first, setFirst] = useState(0);
  const { value, error } = useReadingView("predict.preview", { ...request, first, size: PAGE });
  const later = useReadingView("predict.file_match", request).value;
  const isUnmatched = UNMATCHED.includes(error?.code ?? "");
  return (
    <>
      {later && later.sheets.length > 1 && (
        <div class="overrides">
          <SheetChoice sheets={later.sheets} sheet={later.sheet} file="rows" />
        </div>
      )}
      {error && (
        <Notice kind="error">
          {say(error)} {error.code !== "data.empty-sheet" && <Remedies message={error} file="rows" />}
        </Notice>
      )}
      {!value && !error && <progress aria-label={t("source.reading")} />}
      {later && later.matches.length > 0 && (
        <details open={isUnmatched || later.by_position || "match_column" in rowsOptions.value}>
          <summary>{t("table.columns.title")}</summary>
          <ColumnMatches later={later} file="rows" isInDoubt={error?.code === "data.no-match"} />
        </details>
      )}
      {value && <Predictions {...{ request, value }} onMove={setFirst} />}
      <details>
        <summary>{t("predict.overrides")}</summary>
        <div class="stack overrides">
          {OVERRIDES.map((name) => (
            <Override key={name} name={name} file="rows" />
          ))}
        </div>
      </details>
    </>
  );
}

function Predictions(props: { request: RowsRequest; value: PredictionsPage; onMove: (first: number) => void }) {
  const { request, value, onMove } = props;
  const [asked, setAsked] = useState<number | undefined>(undefined);
  const stem = request.file.source.name.replace(/\.\w+$/, "");
  const askedRow = asked === undefined ? undefined : value.rows[asked - value.first];
  // The list of sheets and the match of columns are on show anyway.
  const notes = value.notes.filter(({ code }) => code !== "data.sheet" && code !== "data.by-position");
  return (
    <>
      <div class="row">
        <SaveButton
          class="primary"
          label={t("predict.download")}
          name={stem ? `${stem}-predictions.csv` : "predictions.csv"}
          call="predict.csv"
          args={{ ...request, language: language.value }}
        />
        <p role="status">{summaryOf(value)}</p>
      </div>
      {notes.length > 0 && (
        <Notice kind="note">
          {notes.map((note, index) => (
            <div key={index}>
              {say(note)} <Remedies message={(note.details.cause as Message | undefined) ?? note} file="rows" />
            </div>
          ))}
        </Notice>
      )}
      <PreviewTable preview={value} asked={asked} onAsk={(row) => setAsked(row === asked ? undefined : row)} />
      <div class="row spread">
        <span class="small muted">
          {value.hidden_columns > 0 && t("predict.hidden-columns", { count: value.hidden_columns })}
        </span>
        <Pager first={value.first} size={PAGE} total={value.total} onMove={onMove} />
      </div>
      {askedRow && <Why {...request} row={asked ?? 0} line={askedRow.line} />}
    </>
  );
}

function summaryOf({ total, tally, labelled }: PredictionsPage): string {
  const rows = { count: total, rows: count(total) };
  const each = tally?.map(([name, rows]) => t("predict.tally", { name, rows: count(rows) }));
  const predicted = each ? t("predict.tallied", { ...rows, each }) : t("predict.predicted", rows);
  if (!labelled) return predicted;
  const { correct = 0, mae } = labelled;
  const agreement =
    mae === undefined
      ? t("predict.agreement", { score: outOf(correct, labelled.rows) })
      : t("predict.mae", { mae: brief(mae) });
  return `${predicted} ${agreement}`;
}

function Why({ line, ...args }: RowsRequest & { row: number; line: number }) {
  const [first, setFirst] = useState(0);
  const { value } = useReadingView("predict.file_row", { ...args, first });
  return (
    <div class="stack why">
      <h4>{t("predict.why-line", { line })}</h4>
      {value && <Reasons of={value} onMove={setFirst} />}
    </div>
  );
}
