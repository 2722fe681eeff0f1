import { say, t } from "../i18n";
import { useAction } from "../state/action";
import { canUndo, undo } from "../state/current";
import { MyWorkButton } from "../storage/MyWork";
import { Notice } from "../ui/Notice";
import { home, shows } from "./embed";
import { startAgain } from "./receiving";
import { makeFragment, saveWorkFile, useLink } from "./sending";

/** What an embed shows in place of the page's header and small print. */
export function EmbedBar() {
  return (
    <div class="row spread small embed-bar">
      <div class="row embed-actions">
        <button type="button" class="link" onClick={startAgain}>
          {t("embed.reset")}
        </button>
        {!shows("source") && (
          <button type="button" class="link" aria-disabled={!canUndo.value} onClick={undo}>
            {t("source.undo")}
          </button>
        )}
        <MyWorkButton class="link" />
      </div>
      <WayOut />
    </div>
  );
}

/** Takes the reader's work, answers and all, to the whole page. */
function WayOut() {
  const link = useLink();
  const { attempt, error } = useAction();

  function openWhenMade(event: MouseEvent) {
    if (link.state === "made") return;
    event.preventDefault();
    void attempt(async () => {
      const fragment = await makeFragment();
      if (fragment) open(home() + fragment, "_blank", "noopener");
      else await saveWorkFile();
    });
  }

  return (
    <>
      <a
        href={home() + (link.state === "made" ? link.fragment : "")}
        target="_blank"
        rel="noopener"
        onClick={openWhenMade}
      >
        {t(link.state === "too-large" ? "share.save" : "embed.open")}
      </a>
      {error && <Notice kind="error">{say(error)}</Notice>}
    </>
  );
}
