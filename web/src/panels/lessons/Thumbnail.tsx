import type { Sketch } from "lab:types";
import { markPath, placeIn, regionPath } from "../../ui/sketching";

const SIZE = { width: 120, height: 80 };
const FEW_POINTS = 25;

export function Thumbnail({ sketch: { points, regions, levels } }: { sketch: Sketch }) {
  const radius = points.length <= FEW_POINTS ? 3.6 : 2.4;
  const curve = levels.flatMap(([left, right, y]) => [placeIn(SIZE, left, y), placeIn(SIZE, right, y)]);
  return (
    <svg class="thumbnail" viewBox={`0 0 ${SIZE.width} ${SIZE.height}`} aria-hidden="true">
      {regions.map((region, label) => (
        <path key={label} class="region" fill={`var(--class-${label})`} d={regionPath(region, SIZE)} />
      ))}
      <polyline points={curve.join(" ")} />
      {points.map(([across, up, label], row) => {
        const [x, y] = placeIn(SIZE, across, up);
        return <path key={row} fill={`var(--class-${label})`} d={markPath(label, x, y, radius)} />;
      })}
    </svg>
  );
}
