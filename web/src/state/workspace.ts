/** Learn, Practise and Analyse. Each tab belongs to one of them, so the open tab says which one is open. */
import { computed } from "@preact/signals";
import { change } from "./current";
import { tab } from "./inputs";
import { type Tab, WORKSPACE_TABS, WORKSPACES, type Workspace } from "./work";

export const tabsOf = (name: Workspace): readonly Tab[] => WORKSPACE_TABS[name];
export const workspace = computed(() => WORKSPACES.find((name) => tabsOf(name).includes(tab.value)) as Workspace);

/** Where each workspace opens: at first here, and then where the user left it. */
const lastTabs: Record<Workspace, Tab> = { learn: "rounds", practise: "check", analyse: "model" };

export function openWorkspace(name: Workspace): void {
  lastTabs[workspace.peek()] = tab.peek();
  change({ tab: lastTabs[name] });
}
