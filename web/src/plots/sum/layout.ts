/** Where the terms of the sum go: as many as can be read, arranged so that their pictures are largest. */
import type { Sum, Term } from "lab:types";
import type { Box } from "../frame";

/** A term, a run of terms that are left out, or the vote. Terms that have yet to join the vote come after it. */
type Part = { isLater: boolean } & ({ kind: "term"; term: Term } | { kind: "gap"; count: number } | { kind: "vote" });

/** `left`, `top` and `width` are the picture's. `signAt` is the middle of the room before it. */
export type Slot = Part & { left: number; top: number; width: number; signAt: number };

export interface SumLayout {
  slots: Slot[];
  /** Of a picture. */
  height: number;
  /** Alpha stands before its picture, as in the formula. Otherwise it stands above, to save width. */
  isInline: boolean;
}

/** In ems. */
export const ROOM = { sign: 2, alphaBefore: 4.5, alphaAbove: 1.7, caption: 1.7, gap: 1.6, betweenLines: 0.7 };
/** Terms are left out to keep pictures this large, but the first few only to keep them legible. */
const WANTED_EM = 6.3;
const LEGIBLE_EM = 4;
const FEW_TERMS = 3;
const LARGEST_EM = 14;
const WIDEST = 1.3;
const LINE_COUNTS = [1, 2, 3];

/** The shown terms up to round `last`, which is always among them, with gaps for the others. */
function summed(terms: Term[], last: number): Part[] {
  const parts: Part[] = [];
  let next = 1;
  for (const term of terms.filter(({ m }) => m <= last)) {
    if (term.m > next) parts.push({ kind: "gap", count: term.m - next, isLater: false });
    parts.push({ kind: "term", term, isLater: false });
    next = term.m + 1;
  }
  return parts;
}

function partsOf({ terms, m }: Sum, most: number): Part[] {
  const shown = terms.slice(0, most).sort((a, b) => a.m - b.m);
  const later = shown.filter((term) => term.m > m).map((term): Part => ({ kind: "term", term, isLater: true }));
  return [...summed(shown, m), { kind: "vote", isLater: false }, ...later];
}

const picturesIn = (parts: Part[]) => parts.filter(({ kind }) => kind !== "gap").length;

/** Lines with an equal number of pictures. */
function intoLines(parts: Part[], count: number): Part[][] {
  const perLine = Math.ceil(picturesIn(parts) / count);
  const lines: Part[][] = [[]];
  let pictures = 0;
  for (const part of parts) {
    if (part.kind !== "gap" && pictures++ === perLine * lines.length) lines.push([]);
    lines[lines.length - 1].push(part);
  }
  return lines;
}

function arrange(lines: Part[][], isInline: boolean, { width, height, em }: Box): SumLayout {
  const signRoom = (part: Part) => (part === lines[0][0] ? 0 : ROOM.sign * em);
  const alphaRoom = ({ kind }: Part) => (isInline && kind === "term" ? ROOM.alphaBefore * em : 0);
  const gapRoom = ({ kind }: Part) => (kind === "gap" ? ROOM.gap * em : 0);
  const roomIn = (line: Part[]) =>
    line.reduce((sum, part) => sum + signRoom(part) + alphaRoom(part) + gapRoom(part), 0);

  const across = Math.min(...lines.map((line) => (width - 2 * em - roomIn(line)) / picturesIn(line)));
  const above = (isInline ? 0.2 : ROOM.alphaAbove) * em;
  const words = above + ROOM.caption * em;
  const between = (lines.length - 1) * ROOM.betweenLines * em;
  const high = Math.max(1, Math.min(across, (height - between) / lines.length - words, LARGEST_EM * em));
  const wide = Math.min(across, WIDEST * high);

  const firstTop = (height - between - lines.length * (high + words)) / 2 + above;
  const slots = lines.flatMap((line, index) => {
    const top = firstTop + index * (high + words + ROOM.betweenLines * em);
    let x = (width - roomIn(line) - picturesIn(line) * wide) / 2;
    return line.map((part) => {
      const left = x + signRoom(part) + alphaRoom(part);
      const slot = { ...part, left, top, width: gapRoom(part) || wide, signAt: x + signRoom(part) / 2 };
      x = left + slot.width;
      return slot;
    });
  });
  return { slots, height: high, isInline };
}

function largest(parts: Part[], box: Box, mayBeInline: boolean): SumLayout {
  const arranged = LINE_COUNTS.flatMap((count) =>
    (mayBeInline ? [true, false] : [false]).map((isInline) => arrange(intoLines(parts, count), isInline, box)),
  );
  return arranged.reduce((best, other) => (other.height > best.height ? other : best));
}

/** Where every alpha is 1, none is written. */
export const hasAlphas = ({ terms }: Sum) => terms.some(({ alpha }) => alpha !== 1);

export function layOutSum(sum: Sum, box: Box): SumLayout {
  const withTerms = (most: number) => largest(partsOf(sum, most), box, sum.is_additive && hasAlphas(sum));
  // In a low box, leaving terms out would make the others no larger.
  const largestPossible = withTerms(1).height;
  const wanted = (most: number) => Math.min((most > FEW_TERMS ? WANTED_EM : LEGIBLE_EM) * box.em, largestPossible);
  let most = sum.terms.length;
  while (most > 1 && withTerms(most).height < wanted(most)) most--;
  return withTerms(most);
}
