/** Putting a stump of one's own in a round's place, and having the class guess the best one. */
import { batch, computed, effect, signal } from "@preact/signals";
import { chosen, STEPS, selectedRound, step, tab } from "../../state/inputs";
import { result, round } from "../../state/result";
import { concealed, presenting } from "../../state/stage";
import type { Stump } from "./types";

export const canTakeOver = computed(() => result.value?.algorithm === "discrete" && result.value.depth === 1);

/** Use this stump in round m, or with none return to the best. Later choices were made for other weights, and go. */
export function choose(m: number, stump?: Stump): void {
  const earlier = Object.entries(chosen.value).filter(([at]) => Number(at) < m);
  batch(() => {
    chosen.value = Object.fromEntries(stump ? [...earlier, [m, stump.tree]] : earlier);
    selectedRound.value = m;
  });
}

/** The question put to the class. It belongs to one round of one run. */
const question = signal<{ run?: number; m: number; guess?: Stump } | undefined>(undefined);
export const isAsking = computed(() => question.value !== undefined && !question.value.guess);
export const guess = computed(() => question.value?.guess);

export function toggleQuestion(): void {
  batch(() => {
    question.value = isAsking.value ? undefined : { run: result.value?.id, m: round.value };
    step.value = "candidates";
  });
}

/** End the question, with the class's guess or without one. */
export function answer(stump?: Stump): void {
  question.value = stump && question.value && { ...question.value, guess: stump };
}

effect(() => {
  const asked = question.value;
  if (asked && (asked.run !== result.value?.id || asked.m !== round.value || tab.value !== "steps")) answer();
});

effect(() => {
  if (isAsking.value) concealed.value = "round";
  else if (concealed.peek() === "round") concealed.value = false;
});

// The later steps would give the answer away, so stepping on first shows it. A clicker needs no other key for that.
effect(() => {
  if (!isAsking.value || STEPS.indexOf(step.value) <= STEPS.indexOf("candidates")) return;
  step.value = "candidates";
  answer();
});

// A clicker's third button, meant to blank the screen, sends one of these.
addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  const isTyping = ctrlKey || metaKey || (target instanceof Element && target.matches("input[type=text], select"));
  if (presenting.value && tab.value === "steps" && ["b", "B", "."].includes(key) && !isTyping) toggleQuestion();
});
