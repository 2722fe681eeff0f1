import type { SuspectRows } from "lab:types";
import { useState } from "preact/hooks";
import { count, decimal } from "../../format";
import { say, t } from "../../i18n";
import { language } from "../../state/inputs";
import { type Result, showsAnalysedRun } from "../../state/result";
import { until } from "../../state/until";
import { distinctName } from "../../ui/names";
import { Pager } from "../../ui/Pager";
import { SaveButton } from "../../ui/SaveButton";
import { Scroller } from "../../ui/Scroller";
import { callEngine } from "../../worker/client";
import { Head } from "./Head";
import { JobButton } from "./JobButton";
import { analysedModel, job } from "./job";
import { explainLine } from "./section";

const PAGE = 10;
const search = job(analysedModel, async (_: undefined, { signal, onProgress }) => {
  await callEngine("evaluate.cancel_suspects", {});
  while (true) {
    // The worker searches on the table of the run that it holds.
    await until(() => showsAnalysedRun.value);
    signal.throwIfAborted();
    const { fraction, result } = await callEngine("evaluate.suspects", {});
    if (result) return result;
    onProgress(fraction);
  }
});

export function Suspects({ run }: { run: Result }) {
  const found = search.state.value.result;
  const rows = run.train_rows + (run.test_origin === "holdout" ? run.test_rows : 0);
  return (
    <>
      <p class="prose">{t("suspects.about", { rows: count(rows) })}</p>
      <JobButton job={search} args={undefined} label={t("suspects.start")}>
        {found && <span role="status">{t(found.rows.length ? "suspects.found" : "suspects.none")}</span>}
      </JobButton>
      {found?.rows[0] && <Ranking {...found} run={run} />}
    </>
  );
}

function Ranking({ columns, rows, run }: SuspectRows & { run: Result }) {
  const [first, setFirst] = useState(0);
  return (
    <div class="stack cells">
      <Scroller label={t("evaluate.section.suspects")}>
        <table>
          <Head
            names={[t("rows.line"), t("suspects.weight"), run.label, t("suspects.expected"), ...columns]}
            numbers={[0, 1]}
          />
          <tbody>
            {rows.slice(first, first + PAGE).map((row) => (
              <tr key={row.line}>
                <th scope="row" class="number">
                  <button
                    type="button"
                    class="link"
                    title={t("evaluate.section.row")}
                    onClick={() => explainLine(row.line)}
                  >
                    {row.line}
                  </button>
                </th>
                <td class="number">{decimal(row.heaviness, 1)}×</td>
                {[row.label, row.expected].map((name, index) => (
                  <td key={`class ${index}`} title={name}>
                    {say(distinctName(name, run.classes))}
                  </td>
                ))}
                {row.cells.map((cell, index) => (
                  <td key={index} title={cell}>
                    {say(cell)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="row spread">
        <SaveButton
          label={t("suspects.download")}
          name="suspect-rows.csv"
          call="evaluate.suspects_csv"
          args={{ language: language.value }}
        />
        <Pager first={first} size={PAGE} total={rows.length} onMove={setFirst} />
      </div>
    </div>
  );
}
