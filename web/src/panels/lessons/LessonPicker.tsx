import { t } from "../../i18n";
import { presenting } from "../../state/stage";
import { Icon } from "../../ui/Icon";
import { GalleryButton } from "./Gallery";
import { GROUPS, LESSONS, lesson, nextLesson, noteShown, openLesson, showNote, wordsOf } from "./lessons";
import "./lessons.css";

export function LessonPicker() {
  const next = nextLesson.value;
  function pick(list: HTMLSelectElement) {
    const picked = LESSONS.find(({ id }) => id === list.value);
    if (picked) openLesson(picked);
  }
  return (
    <span class="lesson-picker">
      <select
        aria-label={t("lesson.pick")}
        value={lesson.value?.id ?? ""}
        onChange={(event) => pick(event.currentTarget)}
      >
        <option value="" disabled>
          {t("lesson.none")}
        </option>
        {GROUPS.map(({ group, lessons }) => (
          <optgroup key={group} label={t(`lesson.group.${group}`)}>
            {lessons.map((each) => (
              <option key={each.id} value={each.id}>
                {wordsOf(each).title}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {next && (
        <button type="button" class="quiet" title={wordsOf(next).title} onClick={() => openLesson(next)}>
          {t("lesson.next")}
          <Icon name="forward" />
        </button>
      )}
      {!presenting.value && <GalleryButton class="quiet" />}
      {lesson.value && (!noteShown.value || (presenting.value && noteShown.value === "brief")) && (
        <button type="button" class="quiet" onClick={showNote}>
          {t("lesson.show")}
        </button>
      )}
    </span>
  );
}
