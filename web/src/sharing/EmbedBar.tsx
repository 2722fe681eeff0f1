import { t } from "../i18n";
import { home } from "./embed";
import { startEmbedAgain } from "./resume";

/** What an embed shows in place of the page's header and small print. */
export function EmbedBar() {
  return (
    <p class="row spread small">
      <button type="button" class="link" onClick={startEmbedAgain}>
        {t("embed.reset")}
      </button>
      <a href={home() + location.hash} target="_blank" rel="noopener">
        {t("embed.open")}
      </a>
    </p>
  );
}
