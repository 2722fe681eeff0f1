/** Passing states of the display, which are not saved. */
import { computed, effect, signal } from "@preact/signals";
import { step, tab } from "./inputs";
import { round } from "./result";
import { STEPS, type Step } from "./work";

/** The data set's row under the pointer, in a table or a plot. */
export const hoveredRow = signal<number | undefined>(undefined);
// A table that is replaced under a resting pointer never hears it leave.
effect(() => {
  void [tab.value, step.value, round.value];
  hoveredRow.value = undefined;
});
/** While a point is dragged only the data plot and the error curve follow it, so that they can keep up. */
export const dragging = signal(false);
export const presenting = signal(false);
/** The class is guessing the selected round's stump. */
export const isGuessing = signal(false);
/** Hide every round while a student works, or the selected round's answer while the class guesses. */
export const concealed = computed(() => (tab.value === "check" ? "all" : isGuessing.value && "round"));

/** Whether the plots may show what this step of the selected round reveals. */
export function hasReached(revealing: Step): boolean {
  if (concealed.value) return false;
  return tab.value !== "steps" || STEPS.indexOf(step.value) >= STEPS.indexOf(revealing);
}

/** The round that the plots draw. */
export const plottedRound = computed(() => (concealed.value === "all" ? 0 : round.value));
/** The last round whose vote has been cast, as far as the plots may tell. */
export const votedRound = computed(() => Math.max(0, plottedRound.value - (hasReached("vote") ? 0 : 1)));
