/** The panel behind each tab. All but the first are fetched when they are opened. */
import type { FunctionComponent } from "preact";
import type { Tab } from "../state/inputs";
import { lazy } from "../ui/lazy";
import { RoundsPanel } from "./rounds/RoundsPanel";

export const PANELS: Partial<Record<Tab, FunctionComponent>> = {
  rounds: RoundsPanel,
  data: lazy(async () => (await import("./table/TableReview")).TableReview),
};
