import { say, t } from "../i18n";
import { Notice } from "../ui/Notice";
import { engineState, startEngine } from "../worker/client";

export function EngineProgress() {
  const state = engineState.value;
  if (state.phase !== "loading") return null;
  return (
    <label class="row small muted engine-progress">
      {t("app.loading")} <progress value={state.fraction} />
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
