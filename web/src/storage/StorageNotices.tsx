import type { Source } from "lab:types";
import { computed, signal } from "@preact/signals";
import { t } from "../i18n";
import { isEmbed } from "../sharing/embed";
import { isWorkFile } from "../sharing/format";
import { openWorkFile } from "../sharing/receiving";
import { canUndo, part, untilOtherWork, work } from "../state/current";
import { restoreFile } from "../state/opening";
import { presenting } from "../state/stage";
import { FileButton } from "../ui/FileButton";
import { Notice } from "../ui/Notice";
import { storageFault } from "./keeping";
import { entries, reopen, titleOf } from "./list";

const missingFiles = part("missingFiles");
const isUntouched = part("isUntouched");
const dismissedFiles = untilOtherWork<string[]>([]);
const dismissedFault = signal<string | undefined>(undefined);
const isOfferDismissed = untilOtherWork(false);

/** In a new tab, the latest piece. In an embed, the latest that began as this same example. */
const offer = computed(() => {
  const { link } = work.value;
  const isAtStart = isUntouched.value && (link || !(isEmbed || canUndo.value));
  // The name of a private table must not show on a projector.
  if (!isAtStart || isOfferDismissed.value || presenting.value) return undefined;
  return entries.value.find((entry) => !link || entry.work.link === link);
});

export function StorageNotices() {
  const fault = storageFault.value;
  // A reader who only looks at an embed has nothing to lose.
  const showsFault = fault !== dismissedFault.value && !(isEmbed && isUntouched.value);
  return (
    <>
      {showsFault && <StorageFault onDismiss={() => (dismissedFault.value = fault)} />}
      <Offer />
      <MissingFiles />
    </>
  );
}

export function StorageFault({ onDismiss }: { onDismiss?: () => void }) {
  if (!storageFault.value) return null;
  return (
    <Notice kind="caution" onDismiss={onDismiss}>
      {t(`storage.${storageFault.value}`)} {t(isEmbed ? "storage.way-out.embed" : "storage.way-out")}
    </Notice>
  );
}

function Offer() {
  const entry = offer.value;
  if (!entry) return null;
  return (
    <Notice kind="note" onDismiss={() => (isOfferDismissed.value = true)}>
      <div class="row">
        {t("my-work.offer", { name: titleOf(entry.work) })}
        <button type="button" onClick={() => reopen(entry)}>
          {t("my-work.continue")}
        </button>
      </div>
    </Notice>
  );
}

function MissingFiles() {
  const fieldByName = new Map(Object.entries(missingFiles.value).map(([field, name = ""]) => [name, field]));
  const asked = [...fieldByName].filter(([name]) => !dismissedFiles.value.includes(name));
  const take = (field: string, file: Source) => (isWorkFile(file) ? openWorkFile(file) : restoreFile(field, file));
  return (
    <>
      {asked.map(([name, field]) => (
        <Notice key={name} kind="caution" onDismiss={() => (dismissedFiles.value = [...dismissedFiles.value, name])}>
          <div class="row">
            {name ? t("storage.file-again", { name }) : t("storage.text-lost")}
            {name && <FileButton label={t("storage.choose-again")} onFile={(file) => take(field, file)} />}
          </div>
        </Notice>
      ))}
    </>
  );
}
