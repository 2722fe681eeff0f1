import type { AnswerKey, Detail, Exercise } from "lab:types";
import { render } from "preact";
import { say, t } from "../../i18n";
import { work } from "../../state/current";
import { titleOf } from "../../storage/list";
import { callEngine } from "../../worker/client";
import { style } from "../steps/NumberStyle";
import { LinesTable } from "./LinesTable";

// In characters, of which each cell's padding counts as two.
const PAGE_WIDTH = 84;
const PADDING = 2;
// Room to write a fraction by hand.
const NARROWEST_CELL = 5;

/** Print the problem alone, with its tables either blank or filled in. */
export async function printWorksheet(exercise: Exercise, isKey: boolean): Promise<void> {
  const solved = await callEngine("checker.key", { style: style.value });
  const paper = document.querySelector(".worksheet") ?? document.createElement("div");
  // First, so that the print styles can hide all that follows it.
  document.body.prepend(paper);
  paper.className = "worksheet";
  render(<Worksheet exercise={exercise} solved={solved} isKey={isKey} />, paper);
  addEventListener("afterprint", () => paper.remove(), { once: true });
  print();
}

/** More samples than fit across a page go down it. */
function fitted(lines: Detail[][]): Detail[][] {
  const columns = lines[0].map((_, at) => lines.map((line) => line[at] ?? ""));
  const widths = columns.slice(1).map((cells) => Math.max(NARROWEST_CELL, ...cells.map((cell) => say(cell).length)));
  return widths.reduce((sum, width) => sum + width + PADDING, 0) <= PAGE_WIDTH ? lines : columns;
}

function Worksheet({ exercise, solved, isKey }: { exercise: Exercise; solved: AnswerKey; isKey: boolean }) {
  const { lines, symbols } = exercise;
  const shown = (table: AnswerKey["rounds"]) =>
    isKey ? table : table.map((line) => line.map((cell, at) => (at ? "" : cell)));
  return (
    <>
      <h1>{t(isKey ? "check.key" : "check.worksheet")}</h1>
      <h2>{titleOf(work.peek())}</h2>
      {!isKey && <p class="worksheet-name">{t("check.name")}</p>}
      <p>{solved.task.map(say).join(" ")}</p>
      <LinesTable lines={fitted(lines)} />
      <LinesTable lines={[["", t("rounds.rule"), symbols.error, symbols.alpha, symbols.z], ...shown(solved.rounds)]} />
      <LinesTable lines={fitted([lines[0], ...shown(solved.weights)])} />
    </>
  );
}
