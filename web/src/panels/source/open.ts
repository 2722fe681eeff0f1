/** What a file, or text in the box, does to the work. */
import type { Source } from "lab:types";
import { isWorkFile } from "../../sharing/format";
import { openWorkFile } from "../../sharing/receiving";
import { change, work } from "../../state/current";
import { source } from "../../state/inputs";
import { openOwn, restoreFile } from "../../state/opening";

/** A text box lays out all its text at once, and with more than this the page would stutter. */
export const LONGEST_EDITABLE = 100_000;

/** A chosen or dropped file is work that was saved, the table that the open work is waiting for, or another table. */
export function openFile(file: Source): void {
  if (isWorkFile(file)) void openWorkFile(file);
  else if (file.name === work.peek().missingFiles.source) restoreFile("source", file);
  else openOwn(file);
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
  else change({ source: table }, gesture);
}
