/** Having the class guess the best stump. */

import type { OfferedStump } from "lab:types";
import { batch, computed, effect, signal } from "@preact/signals";
import { change } from "../../state/current";
import { step, tab } from "../../state/inputs";
import { result, round } from "../../state/result";
import { isGuessing, presenting } from "../../state/stage";
import { STEPS } from "../../state/work";

/** A question belongs to one round of one run. */
const question = signal<{ run?: number; m: number; guess?: OfferedStump } | undefined>(undefined);
export const isAsking = computed(() => question.value !== undefined && !question.value.guess);
export const guess = computed(() => question.value?.guess);

export function toggleQuestion(): void {
  batch(() => {
    question.value = isAsking.value ? undefined : { run: result.value?.id, m: round.value };
    change({ step: "candidates" });
  });
}

/** End the question, with the class's guess or without one. */
export function answer(stump?: OfferedStump): void {
  question.value = stump && question.value && { ...question.value, guess: stump };
}

effect(() => {
  const asked = question.value;
  if (asked && (asked.run !== result.value?.id || asked.m !== round.value || tab.value !== "steps")) answer();
});

effect(() => {
  isGuessing.value = isAsking.value;
});

// The later steps would give the answer away, so stepping on first shows it. A clicker needs no other key for that.
effect(() => {
  if (!isAsking.value || STEPS.indexOf(step.value) <= STEPS.indexOf("candidates")) return;
  change({ step: "candidates" });
  answer();
});

// A clicker's third button, meant to blank the screen, sends one of these.
addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  const isTyping = ctrlKey || metaKey || (target instanceof Element && target.matches("input[type=text], select"));
  if (presenting.value && tab.value === "steps" && ["b", "B", "."].includes(key) && !isTyping) toggleQuestion();
});
