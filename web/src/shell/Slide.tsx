import { t } from "../i18n";
import { EditTools } from "../panels/draw/EditTools";
import { PointEditor } from "../panels/draw/PointEditor";
import { LessonNote } from "../panels/lessons/LessonNote";
import { LessonPicker } from "../panels/lessons/LessonPicker";
import { RoundFigures } from "../panels/rounds/RoundFigures";
import { PANELS } from "../panels/tabs";
import { Transport } from "../panels/transport/Transport";
import { DataPlot } from "../plots/DataPlot";
import { DetailContent, detailsOf } from "../plots/details/DetailPlot";
import { ErrorPlot } from "../plots/ErrorPlot";
import { change, part } from "../state/current";
import { tab } from "../state/inputs";
import { type Result, result } from "../state/result";
import { tabsOf } from "../state/workspace";
import { Select } from "../ui/Field";
import { IconButton } from "../ui/Icon";
import { PLOTS } from "./layouts";
import { togglePresenting } from "./present";
import "./present.css";

const detail = part("detail");
const OTHER_TABS = tabsOf("learn").filter((name) => name !== "rounds");

/** Present mode: the picture, the step and the position, with the lecturer's few controls along the foot. */
export function Slide() {
  const run = result.value;
  const Panel = PANELS[tab.value];
  return (
    <>
      <Transport />
      <LessonNote />
      <div class="slide">
        {run && PLOTS[tab.value] && <DataPlot run={run} Overlay={PointEditor} actions={<EditTools run={run} />} />}
        {tab.value === "rounds" ? (
          run && <RoundAndPlot run={run} />
        ) : (
          <section class="slide-panel" aria-label={t(`tab.${tab.value}`)}>
            <Panel />
          </section>
        )}
      </div>
      <div class="slide-foot">
        <LessonPicker />
        {run && <ViewPicker run={run} />}
        <IconButton icon="close" label={t("app.leave-present")} onClick={togglePresenting} />
      </div>
    </>
  );
}

function plotOnShow(run: Result): string {
  const offered = [...detailsOf(run), "error"];
  return offered.includes(detail.value) ? detail.value : offered[0];
}

function RoundAndPlot({ run }: { run: Result }) {
  const name = plotOnShow(run);
  return (
    <div class="slide-round">
      <RoundFigures />
      {name === "error" ? <ErrorPlot run={run} /> : <DetailContent run={run} name={name} />}
    </div>
  );
}

/** One list in place of both rows of tabs. */
function ViewPicker({ run }: { run: Result }) {
  function pick(name: string) {
    const other = OTHER_TABS.find((each) => each === name);
    change(other ? { tab: other } : { tab: "rounds", detail: name });
  }
  return (
    <Select
      label={t("present.view")}
      value={tab.value === "rounds" ? plotOnShow(run) : tab.value}
      choices={[
        ...OTHER_TABS.map((name) => [name, t(`tab.${name}`)] as const),
        ["error", t("present.view.error")],
        ...detailsOf(run).map((name) => [name, t(`detail.${name}`)] as const),
      ]}
      onChange={pick}
    />
  );
}
