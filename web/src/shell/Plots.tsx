import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { EditTools } from "../panels/draw/EditTools";
import { PointEditor } from "../panels/draw/PointEditor";
import { validationBand } from "../panels/evaluate/crossValidation";
import { DataPlot } from "../plots/DataPlot";
import { DetailPlot } from "../plots/details/DetailPlot";
import { ErrorPlot } from "../plots/ErrorPlot";
import { result } from "../state/result";
import type { PlotName } from "./layouts";
import "./beside.css";

/** By the number of plots. */
const LAYOUTS = ["plots single", "plots pair", "plots"];

/** The plots and their tab's panel. A panel that is read along with the data plot stands beside it. */
export function WithPlots({ names = [], children }: { names?: PlotName[]; children: ComponentChildren }) {
  const isBeside = names.length > 0 && !names.includes("error");
  return (
    <div class={isBeside ? "with-plots beside" : "with-plots"}>
      <Plots names={names} />
      {children}
    </div>
  );
}

export function Plots({ names = [] }: { names?: PlotName[] }) {
  const run = result.value;
  if (!names.length) return null;
  if (!run) return <div class="plots plots-empty muted">{t("app.empty")}</div>;
  return (
    <div class={LAYOUTS[names.length - 1]}>
      {names.includes("data") && <DataPlot run={run} Overlay={PointEditor} actions={<EditTools run={run} />} />}
      {names.includes("error") && <ErrorPlot run={run} band={validationBand.value} />}
      {names.includes("detail") && <DetailPlot run={run} />}
    </div>
  );
}
