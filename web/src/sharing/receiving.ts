/** Opens the work that the page starts with, and work that comes by link or in a work file. */
import manifest from "lab:manifest";
import type { Message, Source } from "lab:types";
import { batch, signal } from "@preact/signals";
import { beginWith, openWork, work } from "../state/current";
import { whileLoading } from "../state/loading";
import { DEFAULT_EXAMPLE, lessonWork, openingWork, restoreFile } from "../state/opening";
import { checked, type Fields, newWork, settingsOf, TABS, WORKSPACES, type Work, withoutFiles } from "../state/work";
import { openWorkspace } from "../state/workspace";
import { keep, workBeforeReload } from "../storage/keeping";
import { asUpload } from "../storage/uploads";
import { isEmbed, isFramed, linkChecksum, shows } from "./embed";
import { fromFragment, fromWorkFile } from "./format";
import { version1Session } from "./version1";

export const refusal = signal<Message | undefined>(undefined);

/** Any other fragment is an anchor in the page. */
const holdsWork = (fragment: string) => !/^#?[a-z-]{0,16}$/.test(fragment);

export async function openWorkFile({ name, content }: Source): Promise<void> {
  const fields = await fromWorkFile(new Blob([content]));
  refusal.value = typeof fields === "string" ? { code: `work.file.${fields}`, details: { name } } : undefined;
  if (typeof fields === "string") return;
  // The files inside came from the user's disk too, and this is the one to ask for.
  const files: Record<string, Source> = {};
  for (const file of withoutFiles(fields).files.filter((each) => each.name)) {
    files[file.field] = { name: file.name, content: await asUpload(file.content, name) };
  }
  const awaited = Object.keys(files).filter((field) => work.peek().missingFiles[field] === name);
  if (!awaited.length) return openWork(shown(received({ ...fields, ...files })));
  batch(() => {
    for (const field of awaited) restoreFile(field, files[field]);
  });
}

/** It shows as its sender saw it, but in the reader's language if it names none. */
const received = (fields: Partial<Fields>) =>
  newWork({ language: work.peek().language, ...fields, origin: "received" });

/** An embed may lack the tab that its author was on, and that tab must not go on hiding the answers. */
function shown(piece: Work): Work {
  if (!isEmbed) return piece;
  // It has no workspaces, so all its tabs are about the one model that its author was looking at.
  const oneModel = { ...piece, settings: settingsOf(piece), analyseSettings: undefined };
  return shows(piece.tab) ? oneModel : { ...oneModel, tab: TABS.find(shows) ?? TABS[0] };
}

const unlinkedWork = () => (isEmbed ? shown(lessonWork(DEFAULT_EXAMPLE)) : openingWork());

const clearFragment = () => history.replaceState(null, "", location.pathname + location.search);

/** `#analyse` opens that workspace. */
function followWorkspaceLink(): void {
  const name = WORKSPACES.find((each) => location.hash === `#${each}`);
  if (!name || isEmbed) return;
  openWorkspace(name);
  clearFragment();
}

/** The work in the address, if there is any that can be opened. */
async function linkedWork(): Promise<Work | undefined> {
  if (!holdsWork(location.hash)) return undefined;
  const lesson = manifest.lessons.find(({ id }) => location.hash === `#lesson=${id}`);
  if (lesson) {
    if (!isFramed) clearFragment();
    return shown(lessonWork(lesson));
  }
  const link = linkChecksum();
  const fields = await fromFragment(location.hash);
  refusal.value = typeof fields === "string" ? { code: `work.link.${fields}`, details: {} } : undefined;
  // A frame keeps its fragment, which is the author's starting point. A newer link stays, to open after an update.
  if (!isFramed && fields !== "newer") clearFragment();
  return typeof fields === "string" ? undefined : shown(received({ ...fields, link, isUntouched: isFramed }));
}

/** Return a frame to its author's work. Undo brings the reader's back. */
export async function startAgain(): Promise<void> {
  openWork((await linkedWork()) ?? unlinkedWork());
}

async function workBeforeUpdate(): Promise<Work | undefined> {
  const pieces = (await version1Session()).map((values) => newWork(checked(values).fields));
  for (const piece of pieces) keep(piece);
  return pieces.at(-1);
}

/** Call once, before the work is first used. */
export async function openFirstWork(): Promise<void> {
  const earlier = (await workBeforeReload()) ?? (await workBeforeUpdate());
  if (earlier) beginWith(earlier);
  const linked = isFramed && earlier ? undefined : await linkedWork();
  if (!earlier) beginWith(linked ?? unlinkedWork());
  else if (linked) openWork(linked);
  followWorkspaceLink();
  addEventListener("hashchange", () => whileLoading(followNewFragment));
}

async function followNewFragment(): Promise<void> {
  const next = await linkedWork();
  if (next) openWork(next);
  followWorkspaceLink();
}
