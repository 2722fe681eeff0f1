import { t } from "../../i18n";
import { source } from "../../state/inputs";
import { IconButton } from "../../ui/Icon";
import { lesson, noteShown, openLesson, returnToOwn, setAside, wordsOf } from "./lessons";
import "./lessons.css";

export function LessonNote() {
  const open = lesson.value;
  if (!open || !noteShown.value) return null;
  const words = wordsOf(open);
  const isWhole = noteShown.value === "whole";
  return (
    <section class="lesson-note" aria-label={words.title}>
      <div>
        <p>
          {words.summary} {isWhole && words.text}{" "}
          <button
            type="button"
            class="link"
            aria-expanded={isWhole}
            onClick={() => (noteShown.value = isWhole ? "brief" : "whole")}
          >
            {t(isWhole ? "lesson.less" : "lesson.more")}
          </button>
        </p>
        {isWhole && (
          <p>
            <strong>{t("lesson.try")}</strong> {words.try} <span class="muted">{words.source}</span>
          </p>
        )}
        {source.value.content !== open.data && (
          <Offer fact="lesson.changed" action="lesson.reset" onClick={() => openLesson(open)} />
        )}
        {setAside.value && <Offer fact="lesson.set-aside" action="lesson.return" onClick={returnToOwn} />}
      </div>
      <IconButton icon="close" label={t("lesson.hide")} onClick={() => (noteShown.value = false)} />
    </section>
  );
}

function Offer({ fact, action, onClick }: { fact: string; action: string; onClick: () => void }) {
  return (
    <p role="status">
      {t(fact)}{" "}
      <button type="button" class="link" onClick={onClick}>
        {t(action)}
      </button>
    </p>
  );
}
