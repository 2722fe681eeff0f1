import { t } from "../i18n";
import { Notice } from "../ui/Notice";
import { applyUpdate, update } from "./updates";

export function UpdateNotice() {
  const worker = update.value;
  if (!worker) return null;
  return (
    <Notice kind="note">
      {t("offline.update")}{" "}
      <button type="button" class="link" onClick={() => applyUpdate(worker)}>
        {t("offline.reload")}
      </button>
    </Notice>
  );
}
