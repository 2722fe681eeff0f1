import { t } from "../i18n";
import { EditTools } from "../panels/draw/EditTools";
import { PointEditor } from "../panels/draw/PointEditor";
import { validationBand } from "../panels/evaluate/crossValidation";
import { DataPlot } from "../plots/DataPlot";
import { DetailPlot } from "../plots/details/DetailPlot";
import { ErrorPlot } from "../plots/ErrorPlot";
import { result } from "../state/result";
import type { PlotName } from "./layouts";

export function Plots({ names = [] }: { names?: PlotName[] }) {
  const run = result.value;
  if (!names.length) return null;
  if (!run) return <div class="plots plots-empty muted">{t("app.empty")}</div>;
  return (
    <div class={names.length > 2 ? "plots" : "plots compact"}>
      {names.includes("data") && <DataPlot run={run} Overlay={PointEditor} actions={<EditTools run={run} />} />}
      {names.includes("error") && <ErrorPlot run={run} band={validationBand.value} />}
      {names.includes("detail") && <DetailPlot run={run} />}
    </div>
  );
}
