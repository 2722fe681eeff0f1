import type { AnswerKey, Detail, Exercise } from "lab:types";
import { render } from "preact";
import { say, t } from "../../i18n";
import { callEngine } from "../../worker/client";
import { style } from "../steps/NumberStyle";
import { LinesTable } from "./LinesTable";

const MOST_ACROSS = 13;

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
  return lines[0].length <= MOST_ACROSS ? lines : lines[0].map((_, at) => lines.map((line) => line[at] ?? ""));
}

function Worksheet({ exercise, solved, isKey }: { exercise: Exercise; solved: AnswerKey; isKey: boolean }) {
  const { lines, symbols } = exercise;
  const shown = (table: AnswerKey["rounds"]) =>
    isKey ? table : table.map((line) => line.map((cell, at) => (at ? "" : cell)));
  return (
    <>
      <h1>{t(isKey ? "check.key" : "check.worksheet")}</h1>
      {!isKey && <p class="worksheet-name">{t("check.name")}</p>}
      <p>{say(solved.task)}</p>
      <LinesTable lines={fitted(lines)} />
      <LinesTable lines={[["", t("rounds.rule"), symbols.error, symbols.alpha, symbols.z], ...shown(solved.rounds)]} />
      <LinesTable lines={fitted([lines[0], ...shown(solved.weights)])} />
    </>
  );
}
