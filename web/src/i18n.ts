/** Words from the catalogue, in the chosen language. */

import manifest from "lab:manifest";
import type { Detail, Message } from "lab:types";
import { language } from "./state/inputs";

export function t(code: string, details: Message["details"] = {}): string {
  const entry = manifest.catalogue[language.value][code];
  if (entry === undefined) throw new Error(`No words for ${code}`);
  const sentence = typeof entry === "string" ? entry : entry[details.count === 1 ? "one" : "other"];
  return sentence.replace(/\{(\w+)\}/g, (_, name) => say(details[name]));
}

/** A message from Python, or a detail of one, in words. */
export function say(detail: Detail): string {
  if (Array.isArray(detail)) return detail.map(say).join(t("list.separator"));
  if (typeof detail === "object") return t(detail.code, detail.details);
  // Python writes a negative number with a hyphen, which is too short to see from the back of a room.
  return String(detail).replace(/^-(?=[\d.]+$)/, "−");
}
