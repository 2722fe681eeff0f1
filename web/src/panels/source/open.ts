/** What a file, or text in the box, does to the work. */
import type { Source } from "lab:types";
import { shows } from "../../sharing/embed";
import { isWorkFile } from "../../sharing/format";
import { openWorkFile } from "../../sharing/receiving";
import { change, work } from "../../state/current";
import { source } from "../../state/inputs";
import { openOwn, restoreFile } from "../../state/opening";
import { carried } from "../../state/plan";
import type { Fields } from "../../state/work";

/** A text box lays out all its text at once, and with more than this the page would stutter. */
export const LONGEST_EDITABLE = 100_000;
const MODEL_OPENING = 200;

/** A saved model says what it is in its first line or two. */
async function isModel({ content }: Source): Promise<boolean> {
  const start = typeof content === "string" ? content : await content.slice(0, MODEL_OPENING).text();
  return /^\s*\{\s*"format":\s*"adaboost-lab-model"/.test(start);
}

/** A file is work that was saved, a model, the table that the open work is waiting for, or another table. */
export async function openFile(file: Source, openTable: (table: Source) => void = openOwn): Promise<void> {
  if (isWorkFile(file)) await openWorkFile(file);
  else if (shows("predict") && (await isModel(file))) change({ savedModel: file, tab: "predict" });
  else if (file.name === work.peek().missingFiles.source) restoreFile("source", file);
  else openTable(file);
}

/** Whether what is typed or pasted next takes the place of all the text. */
export function isAllSelected({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): boolean {
  return !/\S/.test(value.slice(0, selectionStart) + value.slice(selectionEnd));
}

/** Text that replaces all there was is another table, and so other work. Any other text is an edit of this one. */
export function enterText(text: string, replacesAll: boolean): void {
  const before = source.peek().content;
  if (text === before) return;
  // Long text is held as a file, which is copied and stored off the page's thread. The mark fixes its encoding.
  const table = { name: "", content: text.length <= LONGEST_EDITABLE ? text : new Blob(["\ufeff", text]) };
  // A run of keystrokes is undone as one; a paste or a deleted selection, on its own.
  const lengthBefore = replacesAll || typeof before !== "string" ? 0 : before.length;
  const gesture = Math.abs(text.length - lengthBefore) === 1 ? "table" : undefined;
  if (replacesAll || !text.trim()) openOwn(table, gesture);
  else change({ source: table, ...choicesFor(before, text) }, gesture);
}

/** The line that was last edited, and the text that this gave. */
let lastEdit: { line: number; text: string } | undefined;

/**
 * All the keystrokes in one line are read by the plan from before the first, so that a name or a separator which is
 * gone for a moment takes no choice with it. New values in several lines are new data, which is guessed at afresh.
 */
function choicesFor(before: Source["content"], text: string): Pick<Fields, "plan" | "readOptions"> {
  const [oldLines, newLines] = [typeof before === "string" ? before.split("\n") : [], text.split("\n")];
  const changedLines = newLines.flatMap((line, at) => (line === oldLines[at] ? [] : [at]));
  const goesOn = lastEdit?.text === before && lastEdit.line === changedLines[0];
  lastEdit = { line: changedLines[0], text };
  if (oldLines.length === newLines.length && changedLines.length > 1) return { ...carried.peek(), plan: "" };
  const { plan, readOptions } = goesOn && work.peek().plan ? work.peek() : carried.peek();
  return { plan, readOptions };
}
