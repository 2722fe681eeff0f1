/** The lessons, as teaching/lessons gives them to the build. */
import manifest from "lab:manifest";
import { batch, computed, effect, signal } from "@preact/signals";
import { remember, replaceData } from "../../state/data";
import { language, lessonId, notation, restore, type Snapshot, snapshot, source } from "../../state/inputs";
import { presenting } from "../../state/stage";
import type { OptionValues } from "../../state/types";

export interface Lesson {
  id: string;
  group: string;
  data: string;
  settings: OptionValues;
  options: OptionValues;
  notation?: string;
  words: Record<string, Record<"title" | "summary" | "text" | "try" | "source", string>>;
}

export const LESSONS = manifest.lessons as Lesson[];
export const lesson = computed(() => LESSONS.find(({ id }) => id === lessonId.value));
export const wordsOf = ({ words }: Lesson) => words[language.value];

/** The opening lesson shows only its first line, which leaves the screen to the result. */
export const noteShown = signal<"brief" | "whole" | false>("brief");
/** The user's own data, kept at hand however many lessons are opened after it. */
export const setAside = signal<Snapshot | undefined>(undefined);

// A projector has no room to spare, and present mode shows no brief note.
effect(() => {
  if (presenting.value && noteShown.peek()) noteShown.value = "brief";
});

export function openLesson(next: Lesson): void {
  const { content } = source.value;
  // Changes to a lesson are kept too, but never in place of a table that the user brought.
  const isOwn = lesson.value ? content !== lesson.value.data && !setAside.value : content !== "";
  batch(() => {
    if (isOwn) setAside.value = snapshot();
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

export function returnToOwn(): void {
  batch(() => {
    remember();
    restore({ ...setAside.value, language: language.value });
    setAside.value = undefined;
  });
}
