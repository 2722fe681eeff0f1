import { t } from "../../i18n";
import { presenting } from "../../state/stage";
import { LESSONS, lesson, noteShown, openLesson, showNote, wordsOf } from "./lessons";
import "./lessons.css";

const GROUPS = [...new Set(LESSONS.map(({ group }) => group))];

export function LessonPicker() {
  function pick(list: HTMLSelectElement) {
    const picked = LESSONS.find(({ id }) => id === list.value);
    if (picked) openLesson(picked);
    // The arrow keys must step through the lesson, not on to the next one.
    if (presenting.value) list.blur();
  }
  return (
    <span class="row lesson-picker">
      <select
        aria-label={t("lesson.pick")}
        value={lesson.value?.id ?? ""}
        onChange={(event) => pick(event.currentTarget)}
      >
        <option value="" disabled>
          {t("lesson.none")}
        </option>
        {GROUPS.map((group) => (
          <optgroup key={group} label={t(`lesson.group.${group}`)}>
            {LESSONS.filter((each) => each.group === group).map((each) => (
              <option key={each.id} value={each.id}>
                {wordsOf(each).title}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {lesson.value && (!noteShown.value || (presenting.value && noteShown.value === "brief")) && (
        <button type="button" class="link small" onClick={showNote}>
          {t("lesson.show")}
        </button>
      )}
    </span>
  );
}
