/** Brings work back: from before a reload, from a link or from a work file. */
import type { Message, Source } from "lab:types";
import { batch, effect, signal } from "@preact/signals";
import { remember } from "../state/data";
import { restore, type Snapshot, snapshot } from "../state/input";
import { chosen, readOptions, source, TABS, tab } from "../state/inputs";
import { isFramed, shows } from "./embed";
import { keepSession, lost, savedSession, saveSession } from "./session";
import { fromFragment, fromWorkFile, type Refusal } from "./work";

export const refusal = signal<Message | undefined>(undefined);

const holdsWork = (fragment: string) => !/^#?[a-z-]{0,16}$/.test(fragment);

function adopt(work: Snapshot | Refusal, kind: "link" | "file", name = ""): boolean {
  const fault = typeof work === "string" ? work : restore(work) ? undefined : "damaged";
  refusal.value = fault && { code: `work.${kind}.${fault}`, details: { name } };
  if (!shows(tab.value)) tab.value = TABS.find(shows) ?? tab.value;
  return !fault;
}

export async function openWorkFile({ name, content }: Source): Promise<void> {
  const work = await fromWorkFile(new Blob([content]));
  if (typeof work !== "string") remember();
  adopt(work, "file", name);
}

/** Moves a link's work out of the address bar and into the session. A newer link stays, to open after an update. */
async function followLink(replacesWork: boolean): Promise<void> {
  if (!holdsWork(location.hash)) return;
  const work = await fromFragment(location.hash);
  if (replacesWork && typeof work !== "string") remember();
  adopt(work, "link");
  saveSession();
  if (work !== "newer") history.replaceState(null, "", location.pathname + location.search);
}

/** A frame keeps its fragment, which is the author's starting point. */
export async function startEmbedAgain(): Promise<void> {
  adopt(holdsWork(location.hash) ? await fromFragment(location.hash) : {}, "link");
}

/** Stops asking for each lost file once its input is filled. The same table is read as it was before. */
function awaitLostFiles(): void {
  const before = snapshot();
  const reading = { options: readOptions.value, chosen: chosen.value };
  effect(() => {
    const now = snapshot();
    const [filled, name] = Object.entries(lost.value).find(([input]) => now[input] !== before[input]) ?? [];
    if (!filled) return;
    const { [filled]: _, ...others } = lost.value;
    batch(() => {
      lost.value = others;
      if (filled !== "source" || !name || source.value.name !== name) return;
      readOptions.value = reading.options;
      chosen.value = reading.chosen;
    });
  });
}

/** Call once, before the inputs are first used. */
export async function resumeWork(): Promise<void> {
  if (isFramed) await startEmbedAgain();
  const saved = await savedSession();
  // The opening example must not pass for the user's own data.
  if ("source" in lost.value) saved.source = { name: "", content: "" };
  // After an update, an input that is no longer understood is dropped alone.
  for (const [input, value] of Object.entries(saved)) restore({ ...snapshot(), [input]: value });
  keepSession();
  awaitLostFiles();
  if (isFramed) return;
  await followLink("source" in saved);
  addEventListener("hashchange", () => followLink(true));
}
