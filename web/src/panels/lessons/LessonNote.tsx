import type { Lesson } from "lab:types";
import { t } from "../../i18n";
import { change, part } from "../../state/current";
import { lessonInputs } from "../../state/opening";
import { lastOwn } from "../../storage/keeping";
import { reopen } from "../../storage/list";
import { IconButton } from "../../ui/Icon";
import { isChanged, isTrying, isWithheld, lesson, noteShown, showNote, toggleTrial, wordsOf } from "./lessons";
import "./lessons.css";

const origin = part("origin");

export function LessonNote() {
  const open = lesson.value;
  const own = origin.value === "own" ? undefined : lastOwn.value;
  const wayBack = own && <Offer fact="lesson.set-aside" action="lesson.return" onClick={() => reopen(own)} />;
  if (!open && wayBack) {
    return (
      <div class="lesson-note brief">
        <div>{wayBack}</div>
      </div>
    );
  }
  if (!open || !noteShown.value) return null;
  return (
    <section class={`lesson-note ${noteShown.value}`} aria-label={wordsOf(open).title}>
      <div>
        {isWithheld.value ? (
          <Offer fact="lesson.withheld" action="lesson.show-anyway" onClick={showNote} />
        ) : (
          <Words open={open} />
        )}
        {isChanged.value && (
          <Offer fact="lesson.changed" action="lesson.reset" onClick={() => change(lessonInputs(open))} />
        )}
        {wayBack}
      </div>
      <IconButton icon="close" label={t("lesson.hide")} onClick={() => (noteShown.value = false)} />
    </section>
  );
}

function Words({ open }: { open: Lesson }) {
  const words = wordsOf(open);
  const isWhole = noteShown.value === "whole";
  return (
    <>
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
          <strong>{t("lesson.try")}</strong> {words.try}{" "}
          {open.trial && (
            <button type="button" class="link" onClick={() => toggleTrial(open)}>
              {t(isTrying.value ? "lesson.trial.back" : "lesson.trial")}
            </button>
          )}{" "}
          <span class="muted">{words.source}</span>
        </p>
      )}
    </>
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
