import { t } from "../../i18n";
import { result, roundCount } from "../../state/result";
import { Tabs } from "../../ui/Tabs";
import { OpenedModel } from "../model/OpenedModel";
import { savedModel } from "../predict/choice";
import { EarlierRound } from "../predict/EarlierRound";
import { Columns } from "./Columns";
import { OneRow } from "./OneRow";
import { Scores } from "./Scores";
import { Suspects } from "./Suspects";
import { SECTIONS, section } from "./section";
import { Validation } from "./Validation";
import "./evaluate.css";

const VIEWS = { scores: Scores, columns: Columns, row: OneRow, validation: Validation, suspects: Suspects };

export function EvaluatePanel() {
  const run = result.value;
  if (savedModel.value) return <OpenedModel saved={savedModel.value} />;
  if (!run || !roundCount.value) return <p class="muted">{t("evaluate.no-model")}</p>;
  const View = VIEWS[section.value];
  return (
    <div class="stack evaluate">
      <Tabs
        label={t("evaluate.sections")}
        panel="evaluate-section"
        choices={SECTIONS.map((name) => [name, t(`evaluate.section.${name}`)])}
        value={section.value}
        onChange={(name) => (section.value = name)}
      />
      <div id="evaluate-section" class="stack" role="tabpanel" aria-label={t(`evaluate.section.${section.value}`)}>
        <EarlierRound />
        <View run={run} />
      </div>
    </div>
  );
}
