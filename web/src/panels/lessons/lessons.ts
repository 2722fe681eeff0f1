/** The lessons, as teaching/lessons gives them to the build. */

import manifest from "lab:manifest";
import type { Lesson, OptionValues } from "lab:types";
import { batch, computed, effect, signal } from "@preact/signals";
import { remember, replaceData } from "../../state/data";
import { isGenerated, language, lentSettings, lessonId, notation, settings, source } from "../../state/inputs";
import { concealed, presenting } from "../../state/stage";
import { clearAnswers } from "../check/answers";
import { setAside } from "./setAside";

export const LESSONS = manifest.lessons;
export const lesson = computed(() => LESSONS.find(({ id }) => id === lessonId.value));
export const isChanged = computed(() => lesson.value !== undefined && source.value.content !== lesson.value.data);
export const wordsOf = ({ words }: Lesson) => words[language.value];

/** The opening lesson shows only its first line, which leaves the screen to the result. */
export const noteShown = signal<"brief" | "whole" | false>("brief");
/** A note gives answers away, so while they are hidden it waits to be asked for. */
export const isWithheld = signal(false);

effect(() => {
  isWithheld.value = Boolean(lessonId.value && concealed.value);
});

export function showNote(): void {
  batch(() => {
    noteShown.value = "whole";
    isWithheld.value = false;
  });
}

// A projector has no room to spare, and present mode shows no brief note.
effect(() => {
  if (presenting.value && noteShown.peek()) noteShown.value = "brief";
});

export function openLesson(next: Lesson): void {
  batch(() => {
    setAside(isChanged.value || isGenerated.value);
    if (next !== lesson.value) clearAnswers();
    replaceData({
      source: { name: "", content: next.data },
      settings: next.settings,
      readOptions: next.options,
      lesson: next.id,
    });
    if (next.notation) notation.value = next.notation;
    noteShown.value = presenting.value ? "brief" : "whole";
  });
}

/** Open a generator's table or a practice problem, which set the user's data aside as a lesson does. */
export function openGenerated(content: string, suited?: OptionValues): void {
  batch(() => {
    setAside(isChanged.value);
    replaceData({ source: { name: "", content }, settings: suited, isGenerated: true });
  });
}

export const isTrying = computed(() =>
  Object.entries(lesson.value?.trial ?? {}).every(([name, value]) => settings.value[name] === value),
);

/** Switch between the lesson's settings and those of its thing to try, since present mode has no side panel. */
export function toggleTrial({ settings: own, trial }: Lesson): void {
  const next = { ...own, ...(isTrying.value ? {} : trial) };
  batch(() => {
    remember();
    settings.value = lentSettings.value = next;
  });
}
