/** Names that are cut to fit, and must still differ. */
import { t } from "../i18n";

/** In Latin letters: the start that even a narrow cell shows, and the length from which a name may be cut. */
const SHOWN = 8;
const LONG = 14;
const WIDE_LETTER = /[\u2e80-\uffef]/g;

const lengthOf = (text: string) => text.replace(WIDE_LETTER, "xx").length;

function sharedStart(name: string, other: string): string {
  const [letters, others] = [[...name], [...other]];
  const parting = letters.findIndex((letter, at) => letter !== others[at]);
  // A name that is the start of another keeps its last letter.
  return letters.slice(0, parting).join("");
}

/** The start, less a last word that it would cut near its beginning. */
function inWholeWords(start: string): string {
  const whole = start.replace(/[^\s_-]*$/, "");
  return lengthOf(start) - lengthOf(whole) < SHOWN ? whole : start;
}

/** Without what the list of algorithms adds in brackets or after a slash. */
export const shortAlgorithmName = (algorithm: string) => t(`option.algorithm.${algorithm}`).replace(/ ?[(（/].*/, "");

/** A long name, less the start that it shares with others, since a narrow cell would show only that. */
export function distinctName(name: string, names: readonly string[]): string {
  if (lengthOf(name) <= LONG) return name;
  const starts = names.filter((other) => other !== name).map((other) => sharedStart(name, other));
  const [shortest] = starts.filter((start) => lengthOf(start) > SHOWN).sort((a, b) => a.length - b.length);
  return shortest ? `…${name.slice(inWholeWords(shortest).length)}` : name;
}
