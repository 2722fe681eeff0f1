import manifest from "lab:manifest";
import { Fragment } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../i18n";
import { About } from "../offline/About";
import { GalleryButton, LessonCard } from "../panels/lessons/Gallery";
import { LESSONS } from "../panels/lessons/lessons";
import { enterText } from "../panels/source/open";
import { SumPlot } from "../plots/SumPlot";
import { askForOwnData } from "../shell/ownData";
import { language } from "../state/inputs";
import { Icon, IconButton } from "../ui/Icon";
import { Legend } from "./Board";
import { RuleBoard } from "./RuleBoard";
import { LAST_ROUND, leaveIntroduction, moveBy, ownCut, playing, round, scenes, togglePlaying } from "./story";
import { VoteBoard } from "./VoteBoard";
import { ideaOf, ownCutInWords, roundInWords, ruleInWords } from "./words";
import "./introduction.css";

const NEXT_LESSONS = LESSONS.slice(1, 4);

/** The first screen: AdaBoost for someone who has never heard of it. */
export function Introduction() {
  usePastedTable();
  // What follows this screen is read from its top.
  useLayoutEffect(() => () => scrollTo(0, 0), []);
  return (
    <>
      <div class="introduction">
        <div class="introduction-heading">
          <h2>{t("introduction.headline")}</h2>
          <p>{t("introduction.lead")}</p>
        </div>
        <div class="card introduction-stage">
          <Story />
          <Buttons />
          <RuleBoard />
          <VoteBoard />
          <Legend />
          <Sum />
        </div>
        <Onward />
      </div>
      <About />
    </>
  );
}

/** There is no box to paste into, so the whole screen takes a table. */
function usePastedTable(): void {
  useLayoutEffect(() => {
    function onPaste({ target, clipboardData }: ClipboardEvent) {
      const text = clipboardData?.getData("text/plain");
      if (text?.trim() && !(target instanceof Element && target.closest("dialog"))) enterText(text, true);
    }
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  }, []);
}

function Story() {
  const m = round.value;
  const { rule } = scenes[m];
  return (
    <>
      <div class="story" role="status">
        <p class="story-round">{t("introduction.position", { m })}</p>
        <h3>{rule ? ruleInWords(rule.cut) : t("introduction.question")}</h3>
        <p>{roundInWords(m)}</p>
      </div>
      <p class="story-idea" role="status">
        {rule ? ideaOf(m) : ownCutInWords(ownCut.value)}
      </p>
    </>
  );
}

function Buttons() {
  const isOver = round.value === LAST_ROUND;
  function goOn({ detail: clicks }: MouseEvent) {
    if (!isOver) moveBy(1);
    // One quick click too many must not carry the visitor past the ending.
    else if (clicks <= 1) leaveIntroduction();
  }
  return (
    <div class="story-buttons">
      <button type="button" class="primary" onClick={goOn}>
        <Icon name={isOver ? "across" : "add"} />
        {t(isOver ? "introduction.numbers" : "introduction.add")}
      </button>
      <button type="button" onClick={togglePlaying}>
        <Icon name={playing.value ? "pause" : "play"} />
        {t(playing.value ? "transport.pause" : "transport.play")}
      </button>
      {round.value > 0 && <IconButton icon="undo" label={t("transport.back")} onClick={() => moveBy(-1)} />}
    </div>
  );
}

function Sum() {
  return (
    <div class="introduction-sum">
      {round.value ? (
        <SumPlot sum={scenes[round.value].sum} run={manifest.openings[language.value].summary} />
      ) : (
        <EmptySum />
      )}
    </div>
  );
}

/** The shape of what is to come. */
function EmptySum() {
  return (
    <p class="empty-sum" aria-hidden="true">
      {[1, 2].map((m) => (
        <Fragment key={m}>
          {t("introduction.say")} × <span>{t("introduction.slot", { m })}</span> +{" "}
        </Fragment>
      ))}
      … = <span>{t("introduction.vote")}</span>
    </p>
  );
}

function Onward() {
  function bringOwnData() {
    leaveIntroduction();
    askForOwnData();
  }
  return (
    <div class="onward">
      <div class="onward-data">
        <button type="button" onClick={bringOwnData}>
          {t("introduction.own-data")}
        </button>
        <p class="muted">{t("introduction.own-data.help")}</p>
      </div>
      <nav class="onward-lessons" aria-label={t("lesson.gallery")}>
        {NEXT_LESSONS.map((lesson) => (
          <LessonCard key={lesson.id} lesson={lesson} />
        ))}
        <GalleryButton class="link" />
      </nav>
    </div>
  );
}
