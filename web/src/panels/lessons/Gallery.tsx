import manifest from "lab:manifest";
import type { Lesson } from "lab:types";
import { t } from "../../i18n";
import { DialogButton } from "../../ui/Dialog";
import { GROUPS, LESSONS, openLesson, lesson as openOne, wordsOf } from "./lessons";
import { Thumbnail } from "./Thumbnail";
import "./lessons.css";

export function GalleryButton({ class: look }: { class: string }) {
  return (
    <DialogButton class={look} title={t("lesson.gallery")} look="wide">
      {(close) =>
        GROUPS.map(({ group, lessons }) => (
          <section key={group} class="stack">
            <h3>{t(`lesson.group.${group}`)}</h3>
            <div class="gallery">
              {lessons.map((lesson) => (
                <LessonCard key={lesson.id} lesson={lesson} onOpen={close} />
              ))}
            </div>
          </section>
        ))
      }
    </DialogButton>
  );
}

export function LessonCard({ lesson, onOpen }: { lesson: Lesson; onOpen?: () => void }) {
  function open() {
    onOpen?.();
    openLesson(lesson);
  }
  return (
    <button type="button" class="lesson-card" aria-current={lesson === openOne.value} onClick={open}>
      <Thumbnail sketch={manifest.thumbnails[lesson.id]} />
      <span>
        <span class="lesson-number">{t("lesson.number", { number: LESSONS.indexOf(lesson) + 1 })}</span>{" "}
        {wordsOf(lesson).title}
      </span>
    </button>
  );
}
