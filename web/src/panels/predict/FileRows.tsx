import manifest from "lab:manifest";
import type { Message, OptionValue, PredictionsPage, RowsFile } from "lab:types";
import { useEffect, useState } from "preact/hooks";
import { brief, count, outOf } from "../../format";
import { say, t } from "../../i18n";
import { amend, change } from "../../state/current";
import { language, testSource, withOption } from "../../state/inputs";
import { problem } from "../../state/result";
import { useReadingView } from "../../state/view";
import { Field } from "../../ui/Field";
import { FileButton } from "../../ui/FileButton";
import { IconButton } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { OptionField } from "../../ui/OptionField";
import { Pager } from "../../ui/Pager";
import { SaveButton } from "../../ui/SaveButton";
import { Reasons } from "../evaluate/Reasons";
import { Remedies } from "../table/Remedies";
import { loadRows, type ModelChoice, rowsFile, rowsOptions } from "./choice";
import { PreviewTable } from "./PreviewTable";

interface RowsRequest {
  model: ModelChoice;
  file: RowsFile;
}

const PAGE = 10;
const OVERRIDES = ["header", "separator", "encoding", "decimal", "dates", "transpose", "pad_rows", "strays_missing"];

function setOption(name: string, value: OptionValue | undefined): void {
  change({ rowsOptions: withOption(rowsOptions.value, name, value) });
}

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
  const [asked, setAsked] = useState<number | undefined>(undefined);
  const { value, error } = useReadingView("predict.preview", { ...request, first, size: PAGE });
  const stem = request.file.source.name.replace(/\.\w+$/, "");
  const askedRow = asked === undefined ? undefined : value?.rows[asked - value.first];
  return (
    <>
      {error && <Notice kind="error">{say(error)}</Notice>}
      {!value && !error && <progress aria-label={t("source.reading")} />}
      {value && (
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
          {value.notes.length > 0 && (
            <Notice kind="note">
              {value.notes.map((note, index) => (
                <Note key={index} note={note} isTrainedHere={!("saved" in request.model)} />
              ))}
            </Notice>
          )}
          <PreviewTable preview={value} asked={asked} onAsk={(row) => setAsked(row === asked ? undefined : row)} />
          <div class="row spread">
            <span class="small muted">
              {value.hidden_columns > 0 && t("predict.hidden-columns", { count: value.hidden_columns })}
            </span>
            <Pager first={value.first} size={PAGE} total={value.total} onMove={setFirst} />
          </div>
          {askedRow && <Why {...request} row={asked ?? 0} line={askedRow.line} />}
        </>
      )}
      <details>
        <summary>{t("predict.overrides")}</summary>
        <div class="stack overrides">
          <Field label={t("option.sheet")}>
            {(id) => (
              <input
                id={id}
                type="text"
                value={String(rowsOptions.value.sheet ?? "")}
                onChange={(event) => setOption("sheet", event.currentTarget.value || undefined)}
              />
            )}
          </Field>
          {OVERRIDES.map((name) => (
            <OptionField
              key={name}
              table={manifest.options.reading}
              values={rowsOptions.value}
              onChange={setOption}
              name={name}
            />
          ))}
        </div>
      </details>
    </>
  );
}

/** Labels spelt another way are matched as they are for a test file, which only a model trained here has. */
function Note({ note, isTrainedHere }: { note: Message; isTrainedHere: boolean }) {
  const cause = note.details.cause as Message | undefined;
  return (
    <div>
      {say(note)}
      {isTrainedHere && cause?.code === "data.unseen-labels" && <Remedies message={cause} columns={[]} isTest />}
    </div>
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
