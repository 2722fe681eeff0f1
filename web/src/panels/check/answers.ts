/** The student's entries, as typed. */
import { change, part, untilOtherWork } from "../../state/current";
import { source } from "../../state/inputs";
import type { Entries } from "../../state/work";

export type FieldName = Exclude<keyof Entries, "column" | "relation">;

export const answers = part("answers");
/** The entries as they were when Check was last pressed. */
export const submitted = untilOtherWork<Entries[] | undefined>(undefined);
/** What was last cleared, until something new is typed. */
export const cleared = untilOtherWork<Entries[]>([]);

export function enter(m: number, entry: keyof Entries, text: string): void {
  const rounds = Array.from({ length: Math.max(m, answers.value.length) }, (_, index) => answers.value[index] ?? {});
  rounds[m - 1] = { ...rounds[m - 1], [entry]: text };
  change({ answers: rounds }, `answer ${m} ${entry}`);
  cleared.value = [];
}

export function clearAnswers(): void {
  if (!answers.value.length) return;
  cleared.value = answers.value;
  submitted.value = undefined;
  change({ answers: [] });
}

export const restoreAnswers = () => change({ answers: cleared.value });

// Entries must not be faulted against an edited table, unasked.
source.subscribe(() => (submitted.value = undefined));
