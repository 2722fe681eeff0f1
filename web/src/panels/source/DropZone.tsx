import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../i18n";
import { work } from "../../state/current";
import { whileLoading } from "../../state/loading";
import { hasTable } from "../../state/opening";
import { sourceFrom } from "../../storage/uploads";
import { loadRows } from "../predict/choice";
import { openFile } from "./open";

/** While Predict is open and has something to predict with, only the Data panel takes a file to train on. */
function isForPredicting(target: EventTarget | null): boolean {
  const open = work.peek();
  const isOnSource = target instanceof Element && target.closest(".source") !== null;
  return open.tab === "predict" && (hasTable(open) || open.savedModel !== undefined) && !isOnSource;
}

/** Takes a file dropped anywhere on the page, where the browser would leave the page to show it. */
export function DropZone() {
  const [over, setOver] = useState<"train" | "predict">();
  useLayoutEffect(() => {
    const onDrag = async (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // A file input takes what is dropped on it, which is how a test file is dropped.
      const isOurs = !(event.target instanceof HTMLInputElement && event.target.type === "file");
      const purpose = isForPredicting(event.target) ? "predict" : "train";
      setOver(isOurs && event.type === "dragover" ? purpose : undefined);
      if (!isOurs) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (event.type !== "drop" || !file) return;
      await whileLoading(async () => openFile(await sourceFrom(file), purpose === "predict" ? loadRows : undefined));
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  return over ? <div class="drop-zone">{t(over === "predict" ? "predict.drop" : "source.drop")}</div> : null;
}
