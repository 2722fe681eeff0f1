import type { Source } from "lab:types";
import { openWorkFile } from "../../sharing/resume";
import { WORK_EXTENSION } from "../../sharing/work";
import { loadFile } from "../../state/data";

/** A chosen or dropped file is a table to train on, or work that was saved. */
export function openFile(file: Source): void {
  if (file.name.endsWith(WORK_EXTENSION)) void openWorkFile(file);
  else loadFile(file);
}
