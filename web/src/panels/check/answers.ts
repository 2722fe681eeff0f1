/** The student's entries, as typed. This is in the first bundle, so that a reload restores them and gives nothing away. */
import { effect, signal } from "@preact/signals";
import { input, isText, recordOf } from "../../state/input";
import { source, tab } from "../../state/inputs";
import { concealed } from "../../state/stage";

export type FieldName = "stump" | "error" | "alpha" | "z" | "weights";
/** `stump` is the threshold. `column` is a number from 0, or "positive" or "negative" for a constant. */
export type Entries = Partial<Record<FieldName | "column" | "relation", string>>;

export const answers = input<Entries[]>(
  "answers",
  [],
  (value) => Array.isArray(value) && value.every(recordOf(isText)),
);
/** The entries as they were when Check was last pressed. */
export const submitted = signal<Entries[] | undefined>(undefined);
/** What was last cleared, until something new is typed. */
export const cleared = signal<Entries[]>([]);

export function enter(m: number, change: Entries): void {
  const rounds = Array.from({ length: Math.max(m, answers.value.length) }, (_, index) => answers.value[index] ?? {});
  answers.value = rounds.with(m - 1, { ...rounds[m - 1], ...change });
  cleared.value = [];
}

export function clearAnswers(): void {
  if (answers.value.length) cleared.value = answers.value;
  answers.value = [];
  submitted.value = undefined;
}

export function restoreAnswers(): void {
  answers.value = cleared.value;
}

// Entries made for one table must not be faulted against the next, unasked.
source.subscribe(() => (submitted.value = undefined));

effect(() => {
  const isConcealed = concealed.value === "all";
  if (isConcealed !== (tab.value === "check")) concealed.value = isConcealed ? false : "all";
});
