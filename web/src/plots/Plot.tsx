import { drawAxes, drawLegend } from "./axes";
import { Figure, type FigureProps } from "./Figure";
import { type Axis, type Canvas, type Frame, type LegendItem, layOut } from "./frame";
import { drawWithin } from "./marks";

interface Props extends FigureProps<Frame> {
  x: Axis;
  y: Axis;
  legend?: readonly LegendItem[];
  /** The most that the area may be stretched from a square. */
  widest?: number;
  /** Runs on every render, and again when a signal that it read changes. */
  draw: (canvas: Canvas) => void;
}

/** A figure with titled axes and a legend. */
export function Plot({ x, y, legend = [], widest, draw, ...figure }: Props) {
  return (
    <Figure
      {...figure}
      layOut={(box) => layOut(box, x, y, legend, widest)}
      draw={(surface, frame) => {
        const framed = { ...surface, ...frame };
        drawAxes(framed, x, y);
        drawLegend(framed);
        drawWithin(surface, frame, draw);
      }}
    />
  );
}
