import { t } from "../i18n";
import { download } from "../ui/download";
import { isSite } from "./updates";

function saveLicences(): void {
  const notices = document.querySelector<HTMLTemplateElement>("#licences")?.content.textContent;
  download("licences.txt", notices ?? "");
}

/** The page's small print: the promise of privacy, the single file and the licences. */
export function About() {
  return (
    <p class="row small muted about">
      <span>{t("offline.private")}</span>
      {isSite ? (
        <>
          <a href="adaboost-lab.html" download title={t("offline.download.help")}>
            {t("offline.download")}
          </a>
          <a href="licences.txt" target="_blank" rel="noopener">
            {t("offline.licences")}
          </a>
        </>
      ) : (
        <button type="button" class="link" onClick={saveLicences}>
          {t("offline.licences")}
        </button>
      )}
    </p>
  );
}
