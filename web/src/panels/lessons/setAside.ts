/** The user's own work, kept at hand however many lessons are opened after it. It is no input, so no link carries it. */
import { signal } from "@preact/signals";
import { fromBase64Url, toBase64Url } from "../../sharing/bytes";
import { isFramed } from "../../sharing/embed";
import { saveSession } from "../../sharing/session";
import { fromWorkFile, toWorkFile } from "../../sharing/work";
import type { Snapshot } from "../../state/inputs";

/** `isStored` says whether it will outlast a reload. */
export const aside = signal<{ work: Snapshot; isStored: boolean } | undefined>(undefined);

const KEY = `adaboost-lab ${location.pathname}${location.search} aside`;
// Leaves room in the session's store for the lesson's own inputs.
const LARGEST_PACKED = 3e6;

/** Keep this work in place of any before it, or with none let go. */
export function setAside(work?: Snapshot): void {
  aside.value = work && { work, isStored: false };
  withStorage(async () => {
    sessionStorage.removeItem(KEY);
    if (!work) return;
    const packed = await toWorkFile(work);
    if (packed.size > LARGEST_PACKED) return;
    const text = await toBase64Url(packed);
    if (aside.value?.work !== work) return;
    // This frees the room that the same data took while it was in use.
    saveSession();
    sessionStorage.setItem(KEY, text);
    aside.value = { work, isStored: true };
  });
}

/** Frames share their tab's storage, so they keep out of it. If it is full or barred, `isStored` stays false. */
function withStorage(use: () => Promise<void>): void {
  if (!isFramed) use().catch(() => {});
}

withStorage(async () => {
  const text = sessionStorage.getItem(KEY);
  const work = text && (await fromWorkFile(fromBase64Url(text)));
  if (work && typeof work !== "string") aside.value ??= { work, isStored: true };
});

addEventListener("beforeunload", (event) => {
  if (aside.value && !aside.value.isStored && !isFramed) event.preventDefault();
});
