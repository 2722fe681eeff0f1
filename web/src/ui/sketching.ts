/** SVG paths for the sketches that the build makes. */
import { traceShape } from "../plots/marks";

interface Size {
  width: number;
  height: number;
}

/** The class's shape, as the canvas plots draw it. */
export function markPath(label: number, x: number, y: number, radius: number): string {
  let path = "";
  const pen = {
    moveTo: (x: number, y: number) => (path += `M${x} ${y}`),
    lineTo: (x: number, y: number) => (path += `L${x} ${y}`),
    // Only ever a whole circle, which SVG draws as two halves.
    arc: () => (path += [-2, 2].map((way) => `a${radius} ${radius} 0 0 0 ${way * radius} 0`).join("")),
  };
  traceShape(pen, label, x, y, radius);
  return `${path}z`;
}

/** From per cent of a sketch's sides, counted from bottom left. */
export const placeIn = ({ width, height }: Size, x: number, y: number) => [(x * width) / 100, height * (1 - y / 100)];

export function regionPath(rectangles: number[][], size: Size): string {
  return rectangles
    .map(([left, bottom, right, top]) => {
      const [x, y] = placeIn(size, right, top);
      const [startX, startY] = placeIn(size, left, bottom);
      return `M${startX} ${startY}H${x}V${y}H${startX}z`;
    })
    .join("");
}
