/** Carries the inputs through a reload in sessionStorage, which ends with the tab. */
import { effect, signal } from "@preact/signals";
import { isObject, type Snapshot, snapshot } from "../state/input";
import { fromBase64Url, gunzip, gzip, toBase64Url } from "./bytes";
import { isFramed } from "./embed";
import { isFile } from "./work";

const LARGEST_FILE = 5 * 2 ** 20;
const PAUSE_MS = 300;

/** An input's value, a file's bytes, or only the name of what did not fit. */
type Entry = { value?: unknown; name?: string; gzipped?: string };

// Frames of one origin share their tab's storage. The end of a fragment is its checksum.
const place = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);
const PREFIX = `adaboost-lab ${location.pathname}${location.search} ${isFramed ? `${place}${location.hash.slice(-16)}` : ""} `;

/** Input -> the name of the file that it held before the reload; empty for pasted text. */
export const lost = signal<Record<string, string>>({});

let written: Snapshot = {};
const atRisk = new Set<string>();

/** False if storage is full, or barred as it often is in another site's frame. */
function put(input: string, entry: Entry): boolean {
  try {
    sessionStorage.setItem(PREFIX + input, JSON.stringify(entry));
    return true;
  } catch {
    return false;
  }
}

async function store(input: string, value: unknown): Promise<void> {
  atRisk.add(input);
  // The name goes first, so that older data is never restored in the place of newer.
  if (isObject(value) && "content" in value) put(input, { name: String(value.name) });
  let entry: Entry = { value };
  if (isFile(value)) {
    if (value.content.size > LARGEST_FILE) return;
    entry = { name: value.name, gzipped: await toBase64Url(await gzip(value.content)) };
  }
  if (written[input] === value && put(input, entry)) atRisk.delete(input);
}

export function saveSession(): void {
  const before = written;
  written = snapshot();
  for (const [input, value] of Object.entries(written)) if (value !== before[input]) void store(input, value);
}

function entryOf(input: string): Entry | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + input) ?? "");
  } catch {
    return undefined;
  }
}

/** The inputs that were changed before the reload. One that did not fit is undefined, and is named in `lost`. */
export async function savedSession(): Promise<Snapshot> {
  const values: Snapshot = {};
  for (const input of Object.keys(snapshot())) {
    const entry = entryOf(input);
    if (!entry) continue;
    const { value, name, gzipped } = entry;
    values[input] = gzipped ? { name, content: await gunzip(fromBase64Url(gzipped), LARGEST_FILE) } : value;
    if (name !== undefined && !gzipped) lost.value = { ...lost.value, [input]: name };
  }
  return values;
}

/** Saves each change from now on, and has the browser ask before leaving while something could not be saved. */
export function keepSession(): void {
  written = snapshot();
  effect(() => {
    snapshot();
    const timer = setTimeout(saveSession, PAUSE_MS);
    return () => clearTimeout(timer);
  });
  addEventListener("pagehide", saveSession);
  addEventListener("beforeunload", (event) => {
    saveSession();
    // A course page must not be held up because a reader moved a slider in a frame with no storage.
    if ([...atRisk].some((input) => !isFramed || isFile(written[input]))) event.preventDefault();
  });
}
