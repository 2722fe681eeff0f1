import { say, t } from "../i18n";
import { Notice } from "../ui/Notice";
import { engineState, startEngine } from "../worker/client";

const DOWNLOAD_SHARE = 0.9;

export function EngineProgress() {
  const state = engineState.value;
  if (state.phase === "ready" || state.phase === "failed") return null;
  const downloaded = state.phase === "downloading" ? state.fraction : Number(state.phase === "starting");
  return (
    <label class="row small muted engine-progress">
      {t("app.loading")} <progress value={DOWNLOAD_SHARE * downloaded} />
    </label>
  );
}

export function EngineFailure() {
  const state = engineState.value;
  if (state.phase !== "failed") return null;
  return (
    <Notice kind="error">
      <div class="row spread">
        {say(state.cause)}
        <button type="button" onClick={startEngine}>
          {t("app.retry")}
        </button>
      </div>
    </Notice>
  );
}
