import type { Detail, Message } from "../../state/types";
import { useReadingView } from "../../state/view";

export interface Understood {
  rows: number;
  features: number;
  /** Empty for regression. Two classes are negative, then positive. */
  classes: { name: string; shown: string; rows: number }[];
  unused: Detail[];
}

export interface Summary {
  /** The columns' keys: their names, or without a header their numbers. */
  columns: string[];
  named: boolean;
  label?: number;
  notes: Message[];
  test_notes: Message[];
  /** Absent when reading failed. */
  understood?: Understood;
}

export const useSummary = () => useReadingView<Summary>("table.summary", {}).value;

/** The side panel sums these notes up in one line, and the Data tab gives each column's reason. */
export const isLeftOut = (note: Message) => note.code.startsWith("data.left-out.");
