import { signal } from "@preact/signals";
import { change, untilOtherWork } from "../../state/current";

export const SECTIONS = ["scores", "columns", "row", "validation", "suspects"] as const;
type Section = (typeof SECTIONS)[number];

export const section = signal<Section>("scores");
/** The line whose row is explained, as typed. Empty means the first row. */
export const explainedLine = untilOtherWork("");
/** The column whose effect is drawn. Undefined means the most important. */
export const explainedColumn = untilOtherWork<string | undefined>(undefined);

export function showSection(name: Section): void {
  section.value = name;
  change({ tab: "evaluate" });
}

export function explainLine(line: number): void {
  explainedLine.value = String(line);
  showSection("row");
}

export function showColumn(name: string): void {
  explainedColumn.value = name;
  showSection("columns");
}
