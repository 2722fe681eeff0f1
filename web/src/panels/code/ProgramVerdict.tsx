import type { ProgramVerdict, RowsConcerned, RunCurves } from "lab:types";
import { decimal, percent } from "../../format";
import { say, t } from "../../i18n";
import { Scroller } from "../../ui/Scroller";
import "./code.css";

const ROUNDS_SHOWN = 50;

function toneOf({ round, summary }: ProgramVerdict): string {
  if (round !== undefined) return "wrong";
  return summary.code === "code.summary.unconfirmed" ? "unsure" : "right";
}

/** `summary` stands in for the verdict's own. */
export function VerdictCard({ verdict, summary }: { verdict: ProgramVerdict; summary?: string }) {
  const { finding, causes, rows, remarks } = verdict;
  return (
    <div class="stack code-card" data-tone={toneOf(verdict)}>
      <h3>{summary ?? say(verdict.summary)}</h3>
      {finding && <p>{say(finding)}</p>}
      {causes.length > 1 && <p>{t("check.causes", { count: causes.length })}</p>}
      {causes.map((cause, index) => (
        <p key={index}>
          <strong>{say(cause)}</strong>
        </p>
      ))}
      {rows && <Rows rows={rows} />}
      {remarks.map((remark, index) => (
        <p key={index} class="small muted">
          {say(remark)}
        </p>
      ))}
    </div>
  );
}

function Rows({ rows }: { rows: RowsConcerned }) {
  const [headings, ...lines] = rows.lines.map((line) => line.map(say));
  return (
    <>
      <p class="small muted">{say(rows.caption)}</p>
      <Figures label={say(rows.caption)} headings={headings} lines={lines} />
    </>
  );
}

/** The rounds as they were recorded. Of a long run, those around the first mistake. */
export function RoundFigures({ curves, verdict }: { curves: RunCurves; verdict: ProgramVerdict }) {
  const mistake = verdict.round ?? 0;
  const first = mistake > ROUNDS_SHOWN ? mistake - 5 : 0;
  const columns = (["error", "alpha", "train_error"] as const).filter((name) => !curves[name].every(Number.isNaN));
  if (!columns.length) return null;
  const rounds = curves.error.slice(first, first + ROUNDS_SHOWN).map((_, index) => first + index);
  const lines = rounds.map((index) => [
    String(index + 1),
    ...columns.map((name) => (name === "train_error" ? percent(curves[name][index]) : decimal(curves[name][index]))),
  ]);
  if (first + ROUNDS_SHOWN < curves.error.length) lines.push(["…"]);
  const headings = [t("rounds.round"), ...columns.map((name) => t(`code.figure.${name}`))];
  return <Figures label={t("code.your-rounds")} headings={headings} lines={lines} marked={mistake - 1 - first} />;
}

function Figures(props: { label: string; headings: string[]; lines: string[][]; marked?: number }) {
  return (
    <Scroller label={props.label} class="code-figures">
      <table>
        <thead>
          <tr>
            {props.headings.map((heading) => (
              <th key={heading} scope="col" class="number">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.lines.map((cells, line) => (
            <tr key={line} class={line === props.marked ? "code-mistake" : undefined}>
              {cells.map((cell, column) => (
                <td key={column} class="number">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
