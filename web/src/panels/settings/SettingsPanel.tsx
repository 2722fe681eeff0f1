import manifest from "lab:manifest";
import { useMemo } from "preact/hooks";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { isEmbed } from "../../sharing/embed";
import { change, workId } from "../../state/current";
import { chooseSetting, plainSettings, settings, trainOnAll, withSettings } from "../../state/inputs";
import { unsuitedAlgorithm } from "../../state/pipeline";
import { problem, result } from "../../state/result";
import { RECOMMENDED } from "../../state/work";
import { workspace } from "../../state/workspace";
import { Notice } from "../../ui/Notice";
import { shortAlgorithmName } from "../../ui/names";
import { OptionField } from "../../ui/OptionField";

const table = manifest.options.settings;
const ALWAYS_SHOWN = ["rounds", "depth", "algorithm"];
const SHOWN_FOR_POOL = ["rounds", "choose"];
// Drawn rows are typed beside the round that they belong to.
const NEVER_SHOWN = ["preset", "drawn_rows"];
const FOR_TEXTBOOKS = ["no_constant", "grid_steps", "grid_step"];
const FOR_REAL_TABLES = [
  "min_leaf",
  "min_leaf_weight",
  "row_share",
  "column_share",
  "screen_categories",
  "response_limit",
  "balanced",
];

/** The settings that serve another workspace's user. An embed has no workspaces. */
function settingsOfOthers(): string[] {
  if (isEmbed) return [];
  return workspace.value === "analyse" ? FOR_TEXTBOOKS : FOR_REAL_TABLES;
}

const reset = () => change({ ...withSettings(plainSettings.peek()), ownSettings: {}, isAlgorithmUntried: false });

export function SettingsPanel() {
  const run = result.value;
  const isSet = (name: string) => name in settings.value;
  const presetNumbers = Object.entries(run?.filled_settings ?? {})
    .filter(([name, value]) => typeof value === "number" && !isSet(name))
    .map(([name, value]) => [name, String(value)]);
  const automatic: Record<string, string | undefined> = {
    ...Object.fromEntries(presetNumbers),
    algorithm:
      run && !isSet("algorithm")
        ? t("settings.automatic", { algorithm: shortAlgorithmName(run.algorithm) })
        : undefined,
    holdout: run && !isSet("holdout") ? String(run.test_origin === "holdout" ? run.holdout : 0) : undefined,
    grid_steps: t("settings.midpoints"),
    grid_step: t("settings.midpoints"),
  };
  const field = (name: string) => (
    <OptionField
      key={name}
      table={table}
      values={settings.value}
      onChange={chooseSetting}
      name={name}
      automatic={automatic[name]}
    />
  );
  // For a numeric label the automatic rate depends on the algorithm, and must not change out of sight.
  const isRateInSight = run?.classes.length === 0 || settings.value.preset === RECOMMENDED.preset;
  const unfolded = run?.is_pool ? SHOWN_FOR_POOL : [...ALWAYS_SHOWN, ...(isRateInSight ? ["learning_rate"] : [])];
  const unwanted = [...settingsOfOthers(), ...(run?.idle_settings ?? [])];
  // One that is set shows all the same, and stays while its box is emptied for another value.
  const everSet = useMemo(() => new Set<string>(), [workId.value, workspace.value]);
  for (const name of Object.keys(settings.value)) everSet.add(name);
  const folded = Object.keys(table)
    .filter((name) => ![...unfolded, ...NEVER_SHOWN].includes(name))
    .filter((name) => everSet.has(name) || !unwanted.includes(name));
  const changed = folded.filter(isSet).length;

  return (
    <section class="stack" aria-labelledby="settings-title">
      <div class="row spread">
        <h2 id="settings-title">{t("settings.title")}</h2>
        {Object.keys(settings.value).some((name) => settings.value[name] !== plainSettings.value[name]) && (
          <button type="button" class="link small" onClick={reset}>
            {t("settings.reset")}
          </button>
        )}
      </div>
      {unfolded.map(field)}
      {unsuitedAlgorithm.value && !isSet("algorithm") && (
        <p class="small muted" role="status">
          {t("settings.unsuited", { algorithm: t(`option.algorithm.${unsuitedAlgorithm.value}`) })}
        </p>
      )}
      {problem.value?.where === "settings" && <Notice kind="error">{say(problem.value.message)}</Notice>}
      {run?.test_origin === "holdout" && (
        <p class="small muted">
          {t("settings.held-out", { held: count(run.test_rows), total: count(run.test_rows + run.train_rows) })}{" "}
          <button type="button" class="link" onClick={trainOnAll}>
            {t("settings.train-on-all")}
          </button>
        </p>
      )}
      <details>
        <summary>{changed ? t("settings.more-changed", { count: changed }) : t("settings.more")}</summary>
        <div class="stack">{folded.map(field)}</div>
      </details>
    </section>
  );
}
