/** The sum's signs, alphas and captions, around its pictures. */
import type { Sum, Term } from "lab:types";
import { count, decimal } from "../../format";
import { say, t } from "../../i18n";
import type { Surface } from "../frame";
import { stroke } from "../marks";
import type { PlottedRun } from "../plane";
import { resized, shorten, widthOf, write } from "../text";
import type { Colour } from "../theme";
import { drawTile } from "./drawTile";
import { hasAlphas, ROOM, type Slot, type SumLayout } from "./layout";

/** Of the terms that have yet to join the vote. */
const LATER_OPACITY = 0.4;

export const alphaOf = ({ alpha }: Term) => decimal(alpha, Math.abs(alpha) < 0.01 ? 3 : 2);

export function drawSum(surface: Surface, layout: SumLayout, sum: Sum, run: PlottedRun): void {
  const { slots, height } = layout;
  const [between, last] = sum.is_additive ? "+=" : ",→";
  for (const slot of slots) {
    const own = { ...surface, opacity: slot.isLater ? LATER_OPACITY : 1 };
    const large = { ...own, font: resized(surface.font, 1.5) };
    const [x, y] = [slot.left + slot.width / 2, slot.top + height / 2];
    if (slot !== slots[0] && !slot.isLater) {
      write(large, slot.kind === "vote" ? last : between, slot.signAt, y, "center", "ink");
    }
    if (slot.kind === "gap") {
      write(large, "⋯", x, y, "center", "ink");
      write(own, t("sum.skipped", { count: count(slot.count) }), x, y + 1.4 * surface.em, "center", "muted");
    } else {
      drawPicture(own, slot, height, sum, run);
      if (slot.kind === "term") writeTerm(own, slot, layout, slot.term, sum);
      else writeVote(own, slot, layout, run);
    }
  }
}

function drawPicture(surface: Surface, slot: Slot, height: number, sum: Sum, run: PlottedRun): void {
  const { left, top, width } = slot;
  const term = slot.kind === "term" ? slot.term : undefined;
  const box = { left, top, right: left + width, bottom: top + height };
  // Words stand in for a cut that cannot be drawn.
  const opacity = surface.opacity * (term?.unseen_split === undefined ? 1 : 0.25);
  drawTile({ ...surface, opacity }, box, {
    tile: term?.tile ?? sum.vote,
    at: sum.at,
    run,
    labels: sum.vote.label,
    isVote: !term,
  });
  const isSelected = term?.m === sum.m;
  const edge = isSelected ? ({ colour: "accent", weight: 1 } as const) : ({ colour: "muted", weight: 0.4 } as const);
  stroke(surface, edge, () => surface.context.rect(left, top, width, height));
}

const bold = (surface: Surface) => ({ ...surface, font: resized(surface.font, 1.15, true) });

function writeAbove(surface: Surface, { left, top, width }: Slot, text: string, colour: Colour): void {
  write(bold(surface), text, left + width / 2, top - 0.85 * surface.em, "center", colour);
}

function writeBelow(surface: Surface, { left, top, width }: Slot, height: number, text: string, colour: Colour): void {
  write(surface, text, left + width / 2, top + height + 0.95 * surface.em, "center", colour);
}

function writeTerm(surface: Surface, slot: Slot, { height, isInline }: SumLayout, term: Term, sum: Sum): void {
  const colour = term.m === sum.m ? "accent" : "ink";
  const factor = sum.is_additive ? `${alphaOf(term)} ×` : `α = ${alphaOf(term)}`;
  if (isInline) write(bold(surface), factor, slot.left - 0.4 * surface.em, slot.top + height / 2, "right", colour);
  else if (hasAlphas(sum)) writeAbove(surface, slot, factor, colour);
  if (term.unseen_split !== undefined) {
    const lines = [t("sum.unseen"), term.unseen_split].map((line) => shorten(line, slot.width - 4, surface.font));
    for (const [index, line] of lines.entries()) {
      const y = slot.top + height / 2 + (index - 0.5) * 1.2 * surface.em;
      write(surface, line, slot.left + slot.width / 2, y, "center", "ink");
    }
  }
  const withRule = t("sum.round-and-rule", { m: term.m, rule: say(term.rule) });
  const fits = widthOf(withRule, surface.font) <= slot.width + (ROOM.sign - 0.4) * surface.em;
  writeBelow(surface, slot, height, fits ? withRule : t("detail.round", { m: term.m }), "muted");
}

function writeVote(surface: Surface, slot: Slot, { height, isInline }: SumLayout, run: PlottedRun): void {
  const name = t(run.classes.length ? "sum.vote" : "sum.prediction");
  if (isInline) writeBelow({ ...surface, font: resized(surface.font, 1, true) }, slot, height, name, "ink");
  else writeAbove(surface, slot, name, "ink");
}
