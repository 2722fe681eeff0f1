import type { Message } from "lab:types";
import { untilOtherWork } from "../../state/current";
import { useReadingView } from "../../state/view";

export const useSummary = () => useReadingView("table.summary", {}).value;

/** The side panel sums these notes up in one line, and the Data tab gives each column's reason. */
export const isLeftOut = (note: Message) => note.code.startsWith("data.left-out.");

/** Which lines the Data tab shows. */
export const firstLine = untilOtherWork(0);
export const onlySkipped = untilOtherWork(false);

export function showOnlySkipped(isOn: boolean): void {
  onlySkipped.value = isOn;
  firstLine.value = 0;
}
