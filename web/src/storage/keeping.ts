/**
 * Keeps every piece of work that this tab has had open. Each change goes to IndexedDB, which outlasts the tab. That
 * takes a moment, so the open piece and any not yet stored also go to sessionStorage, which a reload cannot overtake.
 */
import { computed, signal } from "@preact/signals";
import { isFramed, linkChecksum } from "../sharing/embed";
import { work } from "../state/current";
import { hasTable } from "../state/opening";
import { type Work, withoutFiles } from "../state/work";
import { replace } from "./database";
import { keyOf } from "./keys";
import { recordOf, type WorkRecord, workOf } from "./records";
import { tabStore } from "./tabStore";
import { dropOldestUpload, isUploadKept, keepUpload } from "./uploads";

/** The least time between two writes while changes pour in, as in a drag. */
const REST_MS = 200;

interface Piece {
  work: Work;
  record: WorkRecord;
  state: "changed" | "writing" | "stored" | "refused";
  /** Its revisions that the database may hold. */
  revisions: string[];
  /** The keys of its Blobs that the database is known to hold. */
  storedBlobs: string[];
}

/** The most recently changed comes last. */
export const pieces = signal<Piece[]>([]);
export const lastOwn = computed(() =>
  pieces.value.filter(({ work }) => work.origin === "own" && hasTable(work)).at(-1),
);
export const storageFault = signal<"refused" | "full" | undefined>(undefined);
/** Whether a reload would bring the open work back whole. */
export const outlastsReload = signal(true);

export const isWorthKeeping = (piece: Work) =>
  !piece.isUntouched && (hasTable(piece) || piece.savedModel !== undefined);

export function noteFault(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  storageFault.value = isFull ? "full" : "refused";
}

/** Take note of a piece's new state, or of a piece that is new to this tab and is stored as `revisions`. */
export function keep(changed: Work, revisions: string[] = []): void {
  const before = pieces.peek().find((piece) => piece.work.id === changed.id);
  const latest = { work: changed, record: recordOf(changed), state: "changed" as const };
  // The same object, since a write that is under way reports to it.
  const piece = Object.assign(before ?? { revisions, storedBlobs: [] }, latest);
  pieces.value = [...pieces.peek().filter((other) => other !== piece), piece];
  void writeSoon();
}

const blobsOf = (piece: Piece) => withoutFiles(piece.work).files.map(({ content }) => content);
const uploadsOf = (piece: Piece) => blobsOf(piece).filter((content) => content instanceof File);
const isUnstored = (piece: Piece) => piece.state !== "stored" && isWorthKeeping(piece.work);
const hasRefused = () => pieces.peek().some((piece) => isUnstored(piece) && piece.state === "refused");

function unstoredBlobs(piece: Piece): Blob[] {
  return blobsOf(piece).filter((content) => !(content instanceof File) && !piece.storedBlobs.includes(keyOf(content)));
}

async function writeToDatabase(piece: Piece): Promise<void> {
  const { record } = piece;
  const stored = isWorthKeeping(piece.work) ? record : undefined;
  const outdated = piece.revisions.filter((revision) => revision !== stored?.revision);
  piece.revisions = stored ? [...outdated, stored.revision] : outdated;
  piece.state = "writing";
  try {
    if (stored || outdated.length) await replace(outdated, stored, stored ? unstoredBlobs(piece) : []);
    piece.revisions = piece.revisions.filter((revision) => !outdated.includes(revision));
    piece.storedBlobs = stored?.files.map(({ key }) => key) ?? [];
    if (piece.record === record) piece.state = "stored";
    if (stored && !hasRefused()) storageFault.value = undefined;
  } catch (error) {
    piece.revisions = piece.revisions.filter((revision) => revision !== record.revision);
    if (piece.record === record) piece.state = "refused";
    noteFault(error);
  }
}

/** What sessionStorage holds of each piece. The open one comes last. */
type TabCopy = Pick<Piece, "record" | "revisions">[];

// Frames of one origin share their tab's storage. A frame's fragment may change, so the key is made each time.
const framePlace = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);
const tabKey = () => `work ${location.pathname}${location.search} ${isFramed ? framePlace + linkChecksum() : ""}`;

function writeToTab(): void {
  const open = pieces.peek().find((piece) => piece.work.id === work.peek().id);
  if (!open) return;
  const others = pieces.peek().filter((piece) => piece !== open && (isUnstored(piece) || piece === lastOwn.peek()));
  const copied = [...others, open];
  const needed = uploadsOf(open);
  for (const piece of copied.filter(({ state }) => state !== "stored")) {
    for (const file of uploadsOf(piece)) keepUpload(file, needed);
  }
  const copy: TabCopy = copied.map(({ record, revisions }) => ({ record, revisions }));
  const text = JSON.stringify(copy);
  // Removed first, so that if there is no room an older state does not come back in this one's place.
  tabStore.remove(tabKey());
  let isCopied = tabStore.set(tabKey(), text);
  while (!isCopied && dropOldestUpload([])) isCopied = tabStore.set(tabKey(), text);
  outlastsReload.value = (isCopied || !isWorthKeeping(open.work)) && needed.every(isUploadKept);
}

/** Write all that is not stored yet. Settles when the database has answered. */
export function write(): Promise<unknown> {
  const due = pieces.peek().filter(({ state }) => state === "changed" || state === "refused");
  const writes = due.map(writeToDatabase);
  writeToTab();
  return Promise.all(writes);
}

let isWriting = false;

async function writeSoon(): Promise<void> {
  if (isWriting) return;
  isWriting = true;
  await Promise.resolve(); // so that the event that made the change can finish it
  while (pieces.peek().some(({ state }) => state === "changed")) {
    await write();
    await new Promise((resume) => setTimeout(resume, REST_MS));
  }
  isWriting = false;
}

/** The work that was open before a reload. */
export async function workBeforeReload(): Promise<Work | undefined> {
  const copy: TabCopy = JSON.parse(tabStore.get(tabKey()) ?? "[]");
  const restored = await Promise.all(copy.map(({ record }) => workOf(record)));
  for (const [index, each] of restored.entries()) keep(each, copy[index].revisions);
  return restored.at(-1);
}

function askBeforeLosingWork(event: BeforeUnloadEvent): void {
  const wasRefused = hasRefused();
  void write();
  const isStoringText = pieces.peek().some((piece) => isUnstored(piece) && unstoredBlobs(piece).length > 0);
  if (!wasRefused && !isStoringText && outlastsReload.peek()) return;
  event.preventDefault();
  event.returnValue = true; // for Chrome before 119
}

/** Call once the first work is open. */
export function keepWork(): void {
  work.subscribe((open) => keep(open));
  addEventListener("pagehide", write);
  addEventListener("visibilitychange", write);
  // A course page must not be held up by one of its frames, which shows a notice instead.
  addEventListener("beforeunload", isFramed ? write : askBeforeLosingWork);
}
