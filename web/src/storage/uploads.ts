/**
 * Files from the user's disk. Their contents are kept only in sessionStorage, which outlasts a reload but not the tab.
 * The content of such a file is a File, named as on the disk. Any other Blob was pasted or came in a link.
 */
import manifest from "lab:manifest";
import type { Source } from "lab:types";
import { fromBase64Url, gunzip, gzip, toBase64Url } from "../sharing/bytes";
import { keyOf } from "./keys";
import { tabStore } from "./tabStore";

const LARGEST_FILE = 5 * 2 ** 20;
// Browsers give sessionStorage about 5.2 million characters.
const LONGEST_TEXT = 5e6;
const PREFIX = "upload ";

const packed = new WeakMap<File, string>();

/** It is packed before the page is given it, so that storing it later takes no time in which a reload could fall. */
export async function asUpload(content: Blob, nameOnDisk: string): Promise<File> {
  const file = new File([content], nameOnDisk);
  if (file.size <= LARGEST_FILE) {
    const text = await toBase64Url(await gzip(file));
    if (text.length <= LONGEST_TEXT) packed.set(file, text);
  }
  return file;
}

/** A copy of the file's bytes, since the file on disk may change or vanish before the worker reads it again. */
export async function sourceFrom(file: File): Promise<Source> {
  // A table this large is refused without being read.
  if (file.size > manifest.largest_file.bytes) return { name: file.name, content: file };
  const copy = await new Response(file.stream()).blob();
  return { name: file.name, content: await asUpload(copy, file.name) };
}

/** Make room by dropping the oldest upload that is not `needed`. False if there is none. */
export function dropOldestUpload(needed: File[]): boolean {
  const spared = needed.map((file) => PREFIX + keyOf(file));
  const [oldest] = tabStore
    .keys(PREFIX)
    .filter((key) => !spared.includes(key))
    .sort();
  if (oldest) tabStore.remove(oldest);
  return oldest !== undefined;
}

export const isUploadKept = (file: File) => tabStore.keys(PREFIX + keyOf(file)).length > 0;

export function keepUpload(file: File, needed: File[]): void {
  const text = packed.get(file);
  if (text === undefined || isUploadKept(file)) return;
  while (!tabStore.set(PREFIX + keyOf(file), text)) {
    if (dropOldestUpload(needed)) continue;
    packed.delete(file);
    return;
  }
}

export async function keptUpload(key: string, nameOnDisk: string): Promise<File | undefined> {
  const text = tabStore.get(PREFIX + key);
  const content = text && (await gunzip(fromBase64Url(text), LARGEST_FILE));
  if (!content) return undefined;
  const file = new File([content], nameOnDisk);
  packed.set(file, text);
  keyOf(file, key);
  return file;
}

export const dropUpload = (key: string) => tabStore.remove(PREFIX + key);
