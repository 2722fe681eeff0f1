/** How the plan and the user's corrections stay with a text that is edited. */
import type { CarriedChoices } from "lab:types";
import { computed, signal } from "@preact/signals";
import { readOptions, source } from "./inputs";
import { type Inputs, inputs } from "./result";
import type { Fields } from "./work";

/** What the worker last made of a text. `choices` is missing if the text has no plan. */
export const lastRead = signal<{ inputs: Inputs; choices?: CarriedChoices } | undefined>(undefined);

/** Whether the worker has read the table as it is now. */
export const isRead = computed(() => {
  const read = lastRead.value?.inputs;
  return read?.train === source.value && read.options === readOptions.value && read.plan === inputs.value.plan;
});

/**
 * The plan and the corrections, by the columns' present names and the lines' present numbers. Until the worker has
 * given those, the work's own pair serves as well: they are both from before the edit.
 */
export const carried = computed<Pick<Fields, "plan" | "readOptions">>(() => {
  const choices = isRead.value ? lastRead.value?.choices : undefined;
  if (choices) return { plan: choices.plan, readOptions: choices.options };
  return { plan: inputs.value.plan, readOptions: readOptions.value };
});
