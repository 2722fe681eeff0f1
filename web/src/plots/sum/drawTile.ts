/** One small picture of a learner or of the vote. */
import type { Numbers, Tile } from "lab:types";
import { scaleLinear } from "d3-scale";
import { drawPoints, drawRings, radiusFor } from "../drawPlane";
import { BOUNDARY, CUT, drawBorders, drawRegions } from "../drawRegions";
import { type Area, extent, type Surface } from "../frame";
import { drawSteps, drawWithin } from "../marks";
import { axisOf, bulkOf, type PlottedRun, place } from "../plane";

/** Marks are as large, beside the picture, as in a data plot this many ems high. */
const AS_IF_EMS = 15;
const MOST_RINGED = 40;

interface Subject {
  tile: Tile;
  at: Numbers[];
  run: PlottedRun;
  /** The labels themselves, of which a learner may have been fitted to only the residuals. */
  labels: Numbers;
  isVote: boolean;
}

/** With one column. Every picture has the same scale, so that residuals are seen to shrink. */
function heightDomain({ tile, run, labels }: Subject): number[] {
  if (run.classes.length === 2) return [-2.1, 2.1];
  if (run.classes.length) return [-0.7, run.classes.length - 0.3];
  return recentred(extent(labels, 0.12), extent(tile.label));
}

function recentred([low, high]: number[], [first, last]: number[]): number[] {
  const shift = (first + last - low - high) / 2;
  return [low + shift, high + shift];
}

export function drawTile(surface: Surface, box: Omit<Area, "x" | "y">, subject: Subject): void {
  const { tile, at, run, labels, isVote } = subject;
  const { sides, predicted, strength } = tile;
  const isRegression = run.classes.length === 0;
  const isLine = sides.length === 1;
  const x = scaleLinear(axisOf(sides[0]).domain, [box.left, box.right]);
  const y = scaleLinear(isLine ? heightDomain(subject) : axisOf(sides[1]).domain, [box.bottom, box.top]);
  const points = place({ at, label: tile.label }, sides, run);
  const radii = Array.from(tile.weights, (weight) => radiusFor(weight, tile.weights.length));
  const range = isRegression && !isLine ? recentred(bulkOf(labels), bulkOf(tile.label)) : undefined;

  drawWithin(surface, { ...box, x, y }, (canvas) => {
    if (predicted && isRegression && isLine) {
      drawSteps(canvas, { colour: "accent", weight: 0.9 }, predicted, sides[0].edges);
    } else if (predicted) {
      drawRegions(canvas, sides, { predicted, strength }, range);
      const pen = isVote ? BOUNDARY : CUT;
      if (!(isRegression && isVote)) drawBorders(canvas, sides, predicted, { ...pen, weight: 0.7 * pen.weight });
    }
    const small = { ...canvas, em: (box.bottom - box.top) / AS_IF_EMS };
    drawPoints(small, points, radii, { range, isRegression });
    if (radii.length <= MOST_RINGED) drawRings(small, points, radii, tile.wrong, { colour: "danger", weight: 1 });
  });
}
