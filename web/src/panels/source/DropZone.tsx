import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n";
import { sourceFrom } from "../../storage/uploads";
import { openFile } from "./open";

/** Takes a file dropped anywhere on the page, where the browser would leave the page to show it. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const onDrag = async (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // A file input takes what is dropped on it, which is how a test file is dropped.
      const isOurs = !(event.target instanceof HTMLInputElement && event.target.type === "file");
      setOver(isOurs && event.type === "dragover");
      if (!isOurs) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (event.type === "drop" && file) openFile(await sourceFrom(file));
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  return isOver ? <div class="drop-zone">{t("source.drop")}</div> : null;
}
