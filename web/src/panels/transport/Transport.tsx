import { count } from "../../format";
import { say, t } from "../../i18n";
import { selectedRound, setOption, settings } from "../../state/inputs";
import { resume, stop } from "../../state/pipeline";
import { atEnd, atStart, moveBy, moveToEnd, moveToStart, playing, togglePlaying } from "../../state/playback";
import { activity, isStale, progress, result, round, roundCount } from "../../state/result";
import { concealed } from "../../state/stage";
import { IconButton } from "../../ui/Icon";
import "./transport.css";

/** Chooses the round that every table and plot shows, and says how training stands. */
export function Transport() {
  const isFixed = roundCount.value === 0 || concealed.value === "all";
  const isTraining = activity.value === "training";
  return (
    <section class="transport" aria-label={t("transport.title")}>
      <div class="transport-buttons">
        <IconButton icon="first" label={t("transport.first")} disabled={atStart.value} onClick={moveToStart} />
        <IconButton icon="back" label={t("transport.back")} disabled={atStart.value} onClick={() => moveBy(-1)} />
        <IconButton
          icon={playing.value ? "pause" : "play"}
          label={t(playing.value ? "transport.pause" : "transport.play")}
          disabled={isFixed}
          onClick={togglePlaying}
        />
        <IconButton icon="forward" label={t("transport.forward")} disabled={atEnd.value} onClick={() => moveBy(1)} />
        <IconButton icon="last" label={t("transport.last")} disabled={atEnd.value} onClick={moveToEnd} />
      </div>
      <input
        type="range"
        aria-label={t("rounds.round")}
        min={1}
        max={isFixed ? 1 : roundCount.value}
        value={round.value}
        disabled={isFixed}
        onInput={(event) => (selectedRound.value = event.currentTarget.valueAsNumber)}
      />
      <div class="transport-status">
        {/* Always there, since a live region that has only just appeared is not read out. */}
        <span role="status" aria-live={playing.value ? "off" : "polite"}>
          {isTraining ? <span class="visually-hidden">{t("transport.started")}</span> : <Position />}
        </span>{" "}
        {isTraining ? <Training /> : <KeepGoing />}
      </div>
    </section>
  );
}

function Training() {
  const [done, limit] = [progress.value?.rounds ?? 0, result.value?.round_limit ?? 1];
  return (
    <span class="row">
      <progress aria-label={t("transport.progress")} value={done} max={limit} />
      <span>{t("transport.training", { done: count(done), limit: count(limit) })}</span>
      <button type="button" onClick={stop}>
        {t("transport.stop")}
      </button>
    </span>
  );
}

function Position() {
  const state = progress.value;
  if (!state) return null;
  if (concealed.value === "all") return <span class="muted">{t("transport.concealed")}</span>;
  const total = roundCount.value;
  return (
    <>
      <strong>{total ? t("transport.position", { m: round.value, total }) : t("transport.none")}</strong>
      {isStale.value ? (
        <span class="transport-stale"> · {t("transport.stale")}</span>
      ) : (
        <span class="muted"> · {t("transport.stopped", { why: say(state.stop) })}</span>
      )}
    </>
  );
}

function KeepGoing() {
  const state = progress.value;
  if (!state || isStale.value || concealed.value === "all" || (state.done && !state.can_keep_going)) return null;
  const goOn = state.done ? () => setOption(settings, "stop_at_error", "never") : resume;
  return (
    <button type="button" class="link" onClick={goOn}>
      {t("transport.keep-going")}
    </button>
  );
}
