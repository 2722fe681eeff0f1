/** The lessons, as teaching/lessons gives them to the build. */

import manifest from "lab:manifest";
import type { Lesson } from "lab:types";
import { batch, computed, effect, signal } from "@preact/signals";
import { amend, change, openWork, part, work, workId } from "../../state/current";
import { language, settings, source } from "../../state/inputs";
import { lessonWork, tableOf } from "../../state/opening";
import { concealed, presenting } from "../../state/stage";
import { LANGUAGES } from "../../state/work";

const lessonId = part("lesson");

export const LESSONS = manifest.lessons;
export const GROUPS = [...new Set(LESSONS.map(({ group }) => group))].map((group) => ({
  group,
  lessons: LESSONS.filter((each) => each.group === group),
}));
export const lesson = computed(() => LESSONS.find(({ id }) => id === lessonId.value));
export const nextLesson = computed(() => lesson.value && LESSONS.at(LESSONS.indexOf(lesson.value) + 1));
export const isChanged = computed(() => {
  const open = lesson.value;
  return open !== undefined && LANGUAGES.every((each) => source.value.content !== tableOf(open, each));
});
export const wordsOf = ({ words }: Lesson) => words[language.value];

// A lesson's table follows the language until the user changes something, which may refer to its names.
effect(() => {
  const { origin, isUntouched, language, source } = work.value;
  if (!lesson.value || origin !== "lesson" || !isUntouched) return;
  const content = tableOf(lesson.value, language);
  if (content !== source.content) amend({ source: { name: "", content } });
});

/** A lesson that was not picked here shows only its first line, which leaves the screen to the result. */
export const noteShown = signal<"brief" | "whole" | false>("brief");
/** A note gives answers away, so while they are hidden it waits to be asked for. */
export const isWithheld = signal(false);

effect(() => {
  void workId.value;
  isWithheld.value = Boolean(concealed.value);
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
    openWork(lessonWork(next));
    noteShown.value = presenting.value ? "brief" : "whole";
  });
}

export const isTrying = computed(() =>
  Object.entries(lesson.value?.trial ?? {}).every(([name, value]) => settings.value[name] === value),
);

/** Switch between the lesson's settings and those of its thing to try, since present mode has no side panel. */
export function toggleTrial({ settings: own, trial }: Lesson): void {
  change({ settings: isTrying.value ? own : { ...own, ...trial } });
}
