/** What the data plot shows of a picture, and how that is drawn. */
import type { Picture } from "lab:types";
import { drawNames } from "./drawNames";
import { drawHalo, drawPoints, drawResiduals, drawRings, drawTestPoints, radiusFor } from "./drawPlane";
import { BOUNDARY, bordersOf, CUT, drawBorders, drawCut, drawRegions } from "./drawRegions";
import type { Canvas } from "./frame";
import { drawRule, drawSteps } from "./marks";
import { bulkOf, type PlottedRun, place } from "./plane";

export interface Layers {
  /** Whose answer colours the plane. The vote also gets its boundary. */
  shading: "vote" | "learner";
  /** The round's cut. */
  cut: boolean;
  /** Whose mistakes are ringed. */
  rings?: "vote" | "learner";
  /** Which of the round's weights size the points. */
  weights: "before" | "after";
  /** On a small table, the points' names or numbers. */
  names?: boolean;
}

/** Among more points than this, rings around the wrong ones would hide the data. */
const MOST_RINGED = 400;
/** In a smaller plot than this, such as one in large type, the points shrink to fit. */
const FULL_SIZE_EM = 25;

export type Scene = ReturnType<typeof sceneOf>;

export function sceneOf(picture: Picture, run: PlottedRun, layers: Layers) {
  const points = place(picture.points, picture.sides, run);
  const isRegression = run.classes.length === 0;
  const isLine = picture.sides.length === 1;
  const weights = points[layers.weights];
  const answers = layers.rings && (layers.rings === "vote" ? points.predicted : points.learner);
  const isRinged = answers && !isRegression && weights.length <= MOST_RINGED;
  // A regression tree's outputs may be residuals, which the label's colours do not describe.
  const canShadeLearner = !isRegression && picture.cut !== undefined;
  const shadesLearner = layers.shading === "learner" && canShadeLearner;
  const vote = shadesLearner ? undefined : picture.vote;
  return {
    picture,
    points,
    testPoints: picture.test_points && place(picture.test_points, picture.sides, run),
    isRegression,
    isLine,
    hasTwoClasses: run.classes.length === 2,
    /** The label's range, for regression on two columns. */
    range: isRegression && !isLine ? bulkOf(points.label) : undefined,
    weights,
    radii: Array.from(weights, (weight) => radiusFor(weight, weights.length)),
    wrong: isRinged ? [...points.x.keys()].filter((at) => answers[at] !== points.label[at]) : undefined,
    names: layers.names ? points.names : undefined,
    shadesLearner,
    vote,
    showsCut: layers.cut && picture.cut !== undefined,
    // With one column, f(x) shows where the vote changes.
    showsBoundary: vote !== undefined && !isRegression && new Set(vote.predicted).size > 1 && !(isLine && vote.score),
  };
}

/** Part of the way from `from` to `scene`: one background fades into the other, and the points change size. */
export function drawScene(canvas: Canvas, scene: Scene, from: Scene, progress: number, hoveredRow?: number): void {
  const { points, testPoints, isRegression } = scene;
  const share = from.radii.length === scene.radii.length ? progress : 1;
  const room = Math.sqrt((canvas.right - canvas.left) * (canvas.bottom - canvas.top));
  const size = Math.min(1, room / (FULL_SIZE_EM * canvas.em));
  const radii = scene.radii.map((radius, at) => size * (share * radius + (1 - share) * (from.radii[at] ?? 0)));
  const fading = share < 1 ? [[from, 1 - share] as const, [scene, share] as const] : [[scene, 1] as const];

  for (const [each, opacity] of fading) drawBackground({ ...canvas, opacity }, each);
  const hovered = Array.prototype.indexOf.call(points.row, hoveredRow);
  if (hovered >= 0) drawHalo(canvas, points.x[hovered], points.y[hovered], radii[hovered]);
  if (testPoints) drawTestPoints(canvas, testPoints, size * radiusFor(0.7, radii.length), isRegression);
  drawPoints(canvas, points, radii, scene);
  const ring = { colour: "danger", weight: radii.length > 60 ? 0.45 : 0.7 } as const;
  for (const [each, opacity] of fading) drawRings({ ...canvas, opacity }, points, radii, each.wrong ?? [], ring);
  if (scene.names) drawNames(canvas, points, radii, scene.names, linesOf(canvas, scene));
}

function linesOf(canvas: Canvas, { picture, vote, showsCut, showsBoundary }: Scene) {
  const drawn = [showsCut && picture.cut, showsBoundary && vote?.predicted];
  return drawn.flatMap((values) => (values ? bordersOf(canvas, picture.sides, values) : []));
}

function drawBackground(canvas: Canvas, scene: Scene): void {
  const { picture, points, vote, isLine, isRegression } = scene;
  const { sides, cut, cut_classes: cutClasses } = picture;
  if (scene.shadesLearner && cutClasses) drawRegions(canvas, sides, { predicted: cutClasses });
  if (vote && !(isRegression && isLine)) drawRegions(canvas, sides, vote, scene.range);
  if (scene.showsCut && cut && cutClasses) {
    if (isRegression) drawBorders(canvas, sides, cut, CUT);
    else drawCut(canvas, sides, cut, cutClasses);
  }
  if (vote && scene.showsBoundary) drawBorders(canvas, sides, vote.predicted, BOUNDARY);
  if (!isLine) return;
  if (scene.hasTwoClasses) drawRule(canvas, { colour: "muted", weight: 0.5 }, { y: 0 });
  if (vote?.score) drawSteps(canvas, { colour: "accent", weight: 1.2 }, vote.score, sides[0].edges);
  if (isRegression && points.predicted) drawResiduals(canvas, points, points.predicted);
}
