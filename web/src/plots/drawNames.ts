/** The points' names, each on the side of its point where there is most room. */
import type { Border } from "./drawRegions";
import type { Canvas } from "./frame";
import type { Positions } from "./plane";
import { shortenAll, widthOf, write } from "./text";

/** By its middle and half of its sides, in pixels. */
interface Patch {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
}

const LONGEST_EM = 7;
/** The best first. y runs down. */
const DIRECTIONS = [
  [0.7, -0.7],
  [-0.7, -0.7],
  [0.7, 0.7],
  [-0.7, 0.7],
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
];

function overlap(one: Patch, other: Patch): number {
  const along = (a: number, halfA: number, b: number, halfB: number) =>
    Math.max(0, Math.min(a + halfA, b + halfB) - Math.max(a - halfA, b - halfB));
  return (
    along(one.x, one.halfWidth, other.x, other.halfWidth) * along(one.y, one.halfHeight, other.y, other.halfHeight)
  );
}

function patchOf({ isVertical, at, from, to }: Border, reach: number): Patch {
  const [middle, half] = [(from + to) / 2, Math.abs(to - from) / 2];
  if (isVertical) return { x: at, y: middle, halfWidth: reach, halfHeight: half };
  return { x: middle, y: at, halfWidth: half, halfHeight: reach };
}

export function drawNames(
  canvas: Canvas,
  points: Positions,
  radii: number[],
  names: readonly string[],
  lines: Border[],
): void {
  const { em, font, left, right, top, bottom } = canvas;
  const area = {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    halfWidth: (right - left) / 2,
    halfHeight: (bottom - top) / 2,
  };
  const spots = radii.map((radius, index): Patch => {
    // Room for a ring, so that a name stays put when its point gains one.
    const reach = (radius * 1.4 + 0.14) * em;
    return { x: canvas.x(points.x[index]), y: canvas.y(points.y[index]), halfWidth: reach, halfHeight: reach };
  });
  const isPlaced = ({ x, y }: Patch) => !Number.isNaN(x + y);
  const taken = [...spots.filter(isPlaced), ...lines.map((line) => patchOf(line, em / 3))];

  for (const [index, name] of shortenAll(names, LONGEST_EM * em, font).entries()) {
    const spot = spots[index];
    if (!isPlaced(spot)) continue;
    const [halfWidth, halfHeight] = [widthOf(name, font) / 2 + 1, 0.45 * em];
    const patches = DIRECTIONS.map(([dx, dy]) => ({
      x: spot.x + dx * spot.halfWidth + Math.sign(dx) * halfWidth,
      y: spot.y + dy * spot.halfHeight + Math.sign(dy) * halfHeight,
      halfWidth,
      halfHeight,
    }));
    const costs = patches.map((patch) => {
      const outside = 4 * halfWidth * halfHeight - overlap(patch, area);
      const covered = taken.reduce((sum, other) => sum + (other === spot ? 0 : overlap(patch, other)), 0);
      return Math.round(2 * outside + covered);
    });
    const best = patches[costs.indexOf(Math.min(...costs))];
    taken.push(best);
    write(canvas, name, best.x, best.y, "center", "muted");
  }
}
