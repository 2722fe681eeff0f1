import type { DrawnBranch } from "lab:types";
import { say, t } from "../../i18n";
import { hasReached, plottedRound } from "../../state/stage";
import { useView } from "../../state/view";
import { Scroller } from "../../ui/Scroller";
import { variableFor } from "../theme";

/** The selected round's tree, growing to the right so that long rules have room. */
export function TreeDiagram() {
  const isTold = hasReached("choice") && plottedRound.value > 0;
  const { value: root } = useView("details.tree", isTold ? { m: plottedRound.value } : undefined);
  return (
    <Scroller label={t("detail.tree.diagram")}>
      <div class="tree">
        {root ? <Subtree node={root} /> : !isTold && <p class="muted">{t("detail.tree.hidden")}</p>}
      </div>
    </Scroller>
  );
}

function Subtree({ node }: { node: DrawnBranch["yes"] }) {
  if ("leaves" in node) return <span class="tree-node muted">{t("detail.tree.more", { leaves: node.leaves })}</span>;
  if ("leaf" in node) {
    return (
      <span class="tree-node tree-leaf" style={{ borderColor: `var(${variableFor(node.label ?? "accent")})` }}>
        {say(node.leaf)}
      </span>
    );
  }
  return (
    <>
      <span class="tree-node">{say(node.test)}</span>
      <ul>
        {(["yes", "no"] as const).map((answer) => (
          <li key={answer}>
            <span class="tree-answer">{t(`field.${answer}`)}</span>
            <Subtree node={node[answer]} />
          </li>
        ))}
      </ul>
    </>
  );
}
