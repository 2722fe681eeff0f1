import { signal } from "@preact/signals";
import { untilOtherWork } from "../../state/current";

export const SECTIONS = ["scores", "columns", "row", "validation", "suspects"] as const;
export const section = signal<(typeof SECTIONS)[number]>("scores");
/** The line whose row is explained, as typed. Empty means the first row. */
export const explainedLine = untilOtherWork("");

export function explainLine(line: number): void {
  explainedLine.value = String(line);
  section.value = "row";
}
