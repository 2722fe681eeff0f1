import { signal } from "@preact/signals";
import { untilOtherWork } from "../state/current";

/** The user has said that they have a table, and has yet to give it. */
export const awaitsOwnData = untilOtherWork(false);
/** On a narrow screen the side panel lies below everything else, and can be lifted over the page. */
export const isSideLifted = signal(false);

export function askForOwnData(): void {
  awaitsOwnData.value = true;
  isSideLifted.value = true;
}
