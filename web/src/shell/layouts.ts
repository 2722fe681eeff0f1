/** What stands around the tabs. `WORKSPACE_TABS` in state/work.ts says which tabs each workspace has. */
import type { Tab, Workspace } from "../state/work";

export type SidePanel = "source" | "generator" | "settings";
export type PlotName = "data" | "error" | "detail";

export const SIDE_PANELS: Record<Workspace, SidePanel[]> = {
  learn: ["source", "generator", "settings"],
  practise: ["source", "settings"],
  analyse: ["source", "settings"],
};

/** The plots above a tab. A tab that is not listed has none. */
export const PLOTS: Partial<Record<Tab, PlotName[]>> = {
  rounds: ["data", "error", "detail"],
  steps: ["data", "detail"],
  check: ["data"],
};
