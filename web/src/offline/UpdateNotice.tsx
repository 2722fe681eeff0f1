import { t } from "../i18n";
import { outlastsReload, storageFault } from "../storage/keeping";
import { Notice } from "../ui/Notice";
import { applyUpdate, update } from "./updates";

export function UpdateNotice() {
  const worker = update.value;
  if (!worker) return null;
  return (
    <Notice kind="note">
      {t("offline.update")}{" "}
      {t(outlastsReload.value && !storageFault.value ? "offline.update.kept" : "offline.update.not-kept")}{" "}
      <button type="button" class="link" onClick={() => applyUpdate(worker)}>
        {t("offline.reload")}
      </button>
    </Notice>
  );
}
