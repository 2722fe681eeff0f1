import type { Message } from "lab:types";
import { useReadingView } from "../../state/view";

export const useSummary = () => useReadingView("table.summary", {}).value;

/** The side panel sums these notes up in one line, and the Data tab gives each column's reason. */
export const isLeftOut = (note: Message) => note.code.startsWith("data.left-out.");
