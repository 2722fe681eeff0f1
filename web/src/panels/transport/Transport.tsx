import type { RunProgress } from "lab:types";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { change } from "../../state/current";
import { stoppedAt, takeAdvice } from "../../state/inputs";
import { resume, stop } from "../../state/pipeline";
import { atEnd, atStart, moveBy, moveToEnd, moveToStart, playing, togglePlaying } from "../../state/playback";
import { isDimmed, isStale, phase, progress, result, round, roundCount, showsOtherWork } from "../../state/result";
import { concealed, votedRound } from "../../state/stage";
import { IconButton } from "../../ui/Icon";
import { useTransportKeys } from "./keys";
import "./transport.css";

/** Chooses the round that every table and plot shows, and says how training stands. */
export function Transport() {
  useTransportKeys();
  const isFixed = roundCount.value === 0 || concealed.value === "all";
  return (
    <section class="transport sticky" aria-label={t("transport.title")}>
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
        onInput={(event) => change({ round: event.currentTarget.valueAsNumber })}
      />
      <TrainingStatus />
    </section>
  );
}

/** The selected round and why training stopped, or its progress and Stop. */
export function TrainingStatus() {
  const isTraining = phase.value === "training" || phase.value === "stopping";
  return (
    <div class="transport-status">
      {/* Always there, since a live region that has only just appeared is not read out. */}
      <span role="status" aria-live={playing.value ? "off" : "polite"}>
        {isTraining ? <span class="visually-hidden">{t("transport.started")}</span> : <Position />}
      </span>{" "}
      {isTraining ? <Training /> : <KeepGoing />}
    </div>
  );
}

function Training() {
  const [done, limit] = [progress.value?.rounds ?? 0, result.value?.round_limit ?? 1];
  return (
    <span class="row">
      <progress aria-label={t("transport.progress")} value={done} max={limit} />
      <span>{t("transport.training", { done: count(done), limit: count(limit) })}</span>
      <button type="button" aria-disabled={phase.value === "stopping"} onClick={stop}>
        {t(phase.value === "stopping" ? "transport.stopping" : "transport.stop")}
      </button>
    </span>
  );
}

/** The round that the heading would name is not the one that the tables and plots show. */
const isUpdating = () => isDimmed.value || (showsOtherWork.value && !isStale.value);

function Position() {
  const state = progress.value;
  if (!state) return null;
  if (concealed.value === "all") return <span class="muted">{t("transport.concealed")}</span>;
  if (isUpdating()) {
    return <span class="muted">{t(phase.value === "waiting" ? "transport.waiting" : "transport.updating")}</span>;
  }
  const total = roundCount.value;
  return (
    <>
      <strong>{total ? t("transport.position", { m: round.value, total }) : t("transport.none")}</strong>
      {isStale.value ? <span class="transport-stale"> · {t("transport.stale")}</span> : <StopReason state={state} />}
    </>
  );
}

/** Reasons that the plots of an earlier round would seem to contradict, and that nobody needs to be warned of. */
const ROUTINE_STOPS = ["stop.round-limit", "stop.no-errors", "stop.target-error", "stop.exact-fit"];

const showsLastVote = () => votedRound.value === roundCount.value;

function StopReason({ state: { done, stop } }: { state: RunProgress }) {
  if (!done && stoppedAt.value === undefined) return null;
  const why = say(stop);
  if (showsLastVote()) return <span class="muted"> · {t("transport.stopped", { why })}</span>;
  if (ROUTINE_STOPS.includes(stop.code)) return null;
  return <span class="muted"> · {t("transport.stopped.later", { why, m: roundCount.value })}</span>;
}

function KeepGoing() {
  const state = progress.value;
  const canGoOn = state?.done ? state.can_keep_going && showsLastVote() : stoppedAt.value !== undefined;
  if (!state || !canGoOn || isStale.value || isUpdating() || concealed.value === "all") return null;
  function goOn({ detail: clicks }: MouseEvent) {
    // This button may appear under the second click of a double click on Stop.
    if (clicks > 1) return;
    if (state?.done) takeAdvice("stop_at_error", "never");
    else resume();
  }
  return (
    <button type="button" class="link" onClick={goOn}>
      {t("transport.keep-going")}
    </button>
  );
}
