/** Where a tree's nodes go. It grows to the right, so that long rules have room. */
import type { DrawnBranch } from "lab:types";
import { say, t } from "../../i18n";
import type { Box } from "../frame";
import { shorten, widthOf } from "../text";

export type TreeNode = DrawnBranch["yes"];

/** `x` is its left end, and `y` its middle. */
export interface PlacedNode {
  node: TreeNode;
  text: string;
  x: number;
  y: number;
  width: number;
  /** Yes, then no. */
  children: PlacedNode[];
}

/** In ems. */
export const SIZES = { line: 1.75, node: 1.45, padding: 0.5, link: 3.6, longest: 18 };

export function wordsOf(node: TreeNode): string {
  if ("leaves" in node) return t("detail.tree.more", { leaves: node.leaves });
  return say("leaf" in node ? node.leaf : node.test);
}

export function layOutTree(root: TreeNode, { em, font }: Box) {
  let [lines, right] = [0, 0];
  function place(node: TreeNode, x: number): PlacedNode {
    const text = shorten(wordsOf(node), SIZES.longest * em, font);
    const width = widthOf(text, font) + 2 * SIZES.padding * em;
    right = Math.max(right, x + width);
    if (!("test" in node)) return { node, text, x, y: (lines++ + 0.5) * SIZES.line * em, width, children: [] };
    const children = [node.yes, node.no].map((child) => place(child, x + width + SIZES.link * em));
    return { node, text, x, y: (children[0].y + children[1].y) / 2, width, children };
  }
  const placed = place(root, em / 2);
  return { root: placed, width: right + em / 2, height: lines * SIZES.line * em };
}
