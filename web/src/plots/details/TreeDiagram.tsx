import { t } from "../../i18n";
import { hasReached, plottedRound } from "../../state/stage";
import { useView } from "../../state/view";
import { Figure } from "../Figure";
import type { Box, Surface } from "../frame";
import { fill, stroke } from "../marks";
import { write } from "../text";
import { layOutTree, type PlacedNode, SIZES, type TreeNode, wordsOf } from "./treeLayout";

/** A tree is scaled to its box within these limits. One that is still too large scrolls. */
const SCALE = { least: 0.85, most: 1.3 };

/** The selected round's tree. */
export function TreeDiagram() {
  const isTold = hasReached("choice") && plottedRound.value > 0;
  const { value: root } = useView("details.tree", isTold ? { m: plottedRound.value } : undefined);

  function leastSize(box: Box) {
    const { width, height } = root ? layOutTree(root, box) : box;
    return { width: SCALE.least * width, height: SCALE.least * height };
  }

  function draw(surface: Surface, tree: ReturnType<typeof layOutTree> | undefined) {
    const { context, width, height } = surface;
    if (!isTold) write(surface, t("detail.tree.hidden"), width / 2, height / 2, "center", "muted");
    if (!tree) return;
    const scale = Math.min(SCALE.most, width / tree.width, height / tree.height);
    context.translate((width - scale * tree.width) / 2, (height - scale * tree.height) / 2);
    context.scale(scale, scale);
    drawNode(surface, tree.root);
  }

  return (
    <Figure
      title={t("detail.tree")}
      round={plottedRound.value}
      description={root ? inWords(root) : t("detail.tree.hidden")}
      leastSize={leastSize}
      layOut={(box) => root && layOutTree(root, box)}
      draw={draw}
    />
  );
}

function inWords(node: TreeNode): string {
  if (!("test" in node)) return wordsOf(node);
  return t("detail.tree.branch", { test: wordsOf(node), yes: inWords(node.yes), no: inWords(node.no) });
}

function drawNode(surface: Surface, { node, text, x, y, width, children }: PlacedNode): void {
  const { context, em } = surface;
  const height = SIZES.node * em;
  const outline = () => context.roundRect(x, y - height / 2, width, height, 0.3 * em);
  const colour = "leaf" in node ? (node.label ?? "accent") : "muted";
  if ("leaf" in node) fill(surface, colour, 0.18, outline);
  stroke(surface, { colour, weight: 0.5 }, outline);
  write(surface, text, x + SIZES.padding * em, y, "left", "leaves" in node ? "muted" : "ink");

  const fork = x + width + 0.6 * em;
  for (const [index, child] of children.entries()) {
    stroke(surface, { colour: "muted", weight: 0.5 }, () => {
      context.moveTo(x + width, y);
      context.lineTo(fork, y);
      context.lineTo(fork, child.y);
      context.lineTo(fork + 0.5 * em, child.y);
    });
    write(surface, t(index ? "field.no" : "field.yes"), (fork + 0.5 * em + child.x) / 2, child.y, "center", "muted");
    drawNode(surface, child);
  }
}
