import type { Picture } from "lab:types";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../i18n";
import { notation, tab } from "../state/inputs";
import { changeFromResult, type Result } from "../state/result";
import { hasReached, plottedRound, votedRound } from "../state/stage";
import { useView } from "../state/view";
import { Select } from "../ui/Field";
import { Icon } from "../ui/Icon";
import { type Layers, type OverlayProps, PlanePlot } from "./PlanePlot";
import { PoolVotes } from "./PoolVotes";
import { frozenExtent, plottedColumns } from "./plane";

interface Props {
  run: Result;
  Overlay?: FunctionComponent<OverlayProps>;
  actions?: ComponentChildren;
}

/** The open run's data in the selected round, as far as the selected step may tell. */
export function DataPlot(props: Props) {
  return props.run.is_pool ? <PoolVotes run={props.run} /> : <PointsPlot {...props} />;
}

function PointsPlot(props: Props) {
  const { value: picture } = useView(
    "plane.picture",
    {
      m: plottedRound.value,
      voted: votedRound.value,
      notation: notation.value,
      columns: plottedColumns.value,
      extent: frozenExtent.value,
    },
    "live",
  );
  // A picture is drawn once, with the run it came from: a new run or round waits for its own picture.
  return useMemo(
    () => (picture ? <Staged {...props} picture={picture} /> : <div class="card plot" aria-busy="true" />),
    [picture],
  );
}

function Staged({ run, picture, Overlay, actions }: Props & { picture: Picture }) {
  // Between choosing the learner and counting its vote, it is the learner that matters.
  const judged = hasReached("choice") && !hasReached("vote") ? "learner" : "vote";
  const layers: Layers = {
    shading: judged,
    cut: hasReached("choice"),
    rings: hasReached("error") ? judged : undefined,
    weights: hasReached("update") ? "after" : "before",
    names: true,
  };
  const controls = (
    <>
      {run.features.length > 2 && <ColumnChoice run={run} picture={picture} />}
      {actions}
    </>
  );
  // The steps come slowly enough to be watched. A point that is being edited must follow the hand.
  const animated = tab.value === "steps" && !frozenExtent.value;
  return <PlanePlot {...{ picture, run, layers, animated, Overlay }} actions={controls} />;
}

function ColumnChoice({ run, picture }: { run: Result; picture: Picture }) {
  const names = picture.sides.map(({ name }) => name);
  // A wide table has thousands of options, which must not be compared again for every round.
  return useMemo(() => {
    const choices = run.features.map(({ name }) => [name, name] as const);
    const choose = (side: number, name: string) => {
      const replaced = names.map((each, at) => (at === side ? name : each));
      changeFromResult({ columns: names.includes(name) ? [names[1], names[0]] : replaced });
    };
    return (
      <span class="plot-columns">
        <Icon name="across" />
        <Select label={t("plot.across")} value={names[0]} choices={choices} onChange={(name) => choose(0, name)} />
        <Icon name="up" />
        <Select label={t("plot.up")} value={names[1]} choices={choices} onChange={(name) => choose(1, name)} />
      </span>
    );
  }, [run, ...names, t("plot.across")]);
}
