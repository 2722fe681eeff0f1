/** The list of My work: this tab's pieces, and those that earlier visits and other tabs have stored. */
import manifest from "lab:manifest";
import { batch, computed, signal } from "@preact/signals";
import { t } from "../i18n";
import { amend, beginWith, openWork, rewriteHistory, work } from "../state/current";
import { language } from "../state/inputs";
import { openingWork } from "../state/opening";
import type { Work } from "../state/work";
import { allRecords, clearDatabase, dropUnusedBlobs, replace } from "./database";
import { isWorthKeeping, keep, noteFault, pieces, write } from "./keeping";
import { outlineOf, type WorkRecord, workOf } from "./records";
import { tabStore } from "./tabStore";
import { dropUpload } from "./uploads";

export interface Entry {
  /** Without its files, unless this tab has had it open. */
  work: Work;
  record: WorkRecord;
}

const LONGEST_TITLE = 60;

const storedElsewhere = signal<Entry[]>([]);
let otherTabs: BroadcastChannel | undefined;

/** The newest first. */
export const entries = computed(() => {
  const here: Entry[] = pieces.value.filter((piece) => isWorthKeeping(piece.work)).reverse();
  return [...here, ...storedElsewhere.value].sort((one, other) => other.record.changedAt - one.record.changedAt);
});

export function titleOf({ name, lesson, source }: Work): string {
  const lessonTitle = manifest.lessons.find(({ id }) => id === lesson)?.words[language.value].title;
  const [firstLine] = typeof source.content === "string" ? source.content.trimStart().split("\n", 1) : [];
  return name || lessonTitle || source.name || firstLine?.slice(0, LONGEST_TITLE) || t("source.pasted");
}

export async function refresh(): Promise<void> {
  try {
    const records = await allRecords();
    const ours = new Set(pieces.peek().flatMap(({ revisions }) => revisions));
    const others = records.filter(({ revision }) => !ours.has(revision));
    storedElsewhere.value = others.map((record) => ({ work: outlineOf(record), record }));
  } catch (error) {
    noteFault(error);
  }
}

/** The whole piece, which is this tab's from now on. Another tab that has it open goes on with a copy of its own. */
async function take(entry: Entry): Promise<Work> {
  const here = pieces.peek().find((piece) => piece.work.id === entry.work.id);
  if (here) return here.work;
  const whole = { ...(await workOf(entry.record)), id: entry.work.id };
  batch(() => {
    storedElsewhere.value = storedElsewhere.peek().filter(({ record }) => record.revision !== entry.record.revision);
    keep(whole, [entry.record.revision]);
  });
  return whole;
}

export async function reopen(entry: Entry): Promise<void> {
  const whole = await take(entry);
  if (whole.id !== work.peek().id) openWork({ ...whole, language: language.peek() });
}

export async function rename(entry: Entry, name: string): Promise<void> {
  const whole = await take(entry);
  rewriteHistory(whole.id, (state) => ({ ...state, name }));
  if (whole.id === work.peek().id) amend({ name });
  else keep({ ...whole, name });
}

/** Gives the piece, which `keep` can bring back. */
export async function remove(entry: Entry): Promise<Work> {
  const whole = await take(entry);
  if (whole.id === work.peek().id) openWork(openingWork());
  rewriteHistory(whole.id, () => undefined);
  const removed = pieces.peek().filter((piece) => piece.work.id === whole.id);
  pieces.value = pieces.peek().filter((piece) => !removed.includes(piece));
  for (const { key } of removed.flatMap(({ record }) => record.files)) dropUpload(key);
  await replace(removed.flatMap(({ revisions }) => revisions))
    .then(dropUnusedBlobs)
    .catch(noteFault);
  // There may now be room for what was refused.
  await write();
  return whole;
}

/** Each tab empties the database too, since its last write may have come after another tab's emptying. */
function forgetHere(): Promise<void> {
  batch(() => {
    pieces.value = [];
    storedElsewhere.value = [];
    beginWith(openingWork());
  });
  for (const key of tabStore.keys("")) tabStore.remove(key);
  return clearDatabase().catch(noteFault);
}

export function forgetEverything(): Promise<void> {
  otherTabs?.postMessage("forget");
  return forgetHere();
}

/** Call once the first work is open. */
export async function listWork(): Promise<void> {
  try {
    await dropUnusedBlobs();
    otherTabs = new BroadcastChannel("adaboost-lab");
    otherTabs.onmessage = forgetHere;
  } catch (error) {
    noteFault(error);
  }
  await refresh();
}
