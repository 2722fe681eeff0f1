import manifest from "lab:manifest";
import type { ModelScore, OptionValue } from "lab:types";
import { useSignalEffect } from "@preact/signals";
import { brief, evenPercent } from "../../format";
import { say, t } from "../../i18n";
import type { KeptRun } from "../../state/keptRun";
import { result } from "../../state/result";
import { Scroller } from "../../ui/Scroller";
import { Head } from "../evaluate/Head";
import { algorithmOf } from "./ModelInWords";
import { currentRun, restore, runs } from "./runs";
import { isScoringOn, scoreNextRun, scoring, unscoredRun, wantsScores } from "./studies";

const ALWAYS_SHOWN = ["rounds", "depth", "learning_rate"];
const SHOWN_OTHERWISE = [...ALWAYS_SHOWN, "algorithm", "preset"];

export const figureOf = (score: ModelScore | undefined, isRegression: boolean) =>
  (isRegression ? brief : evenPercent)(score?.value ?? Number.NaN);

const settingOf = (run: KeptRun, name: string) => (name === "holdout" ? run.holdout : run.filled[name]);

function inWords(name: string, value: OptionValue | undefined): string {
  if (typeof value === "boolean") return t(value ? "field.yes" : "field.no");
  const isWord = manifest.options.settings[name].words.includes(String(value));
  return isWord ? t(`option.${name}.${value}`) : String(value ?? "–");
}

export function RunsTable() {
  useSignalEffect(scoreNextRun);
  const all = runs.value;
  if (!all.length) return null;
  const { isRegression } = all[0];
  const differs = (name: string) => all.some((run) => settingOf(run, name) !== settingOf(all[0], name));
  const others = Object.keys(manifest.options.settings).filter(
    (name) => !SHOWN_OTHERWISE.includes(name) && differs(name),
  );
  const names = [...ALWAYS_SHOWN, ...others];
  const isTested = all.some((run) => run.tested);
  const measure = t(isRegression ? "measure.rmse" : "measure.accuracy");
  const scoreHeadings = [
    t("runs.validated"),
    ...(isTested ? [t(result.value?.test_origin === "file" ? "runs.file" : "runs.holdout")] : []),
  ];
  const headings = [
    t("runs.run"),
    ...scoreHeadings,
    ...names.map((name) => t(`option.${name}`)),
    t("option.algorithm"),
  ];
  const scores = all.flatMap(({ validated }) => (validated ? [validated.value] : []));
  const best = scores.length > 1 && (isRegression ? Math.min(...scores) : Math.max(...scores));

  return (
    <section class="stack" aria-labelledby="runs-title">
      <h2 id="runs-title">{t("runs.title")}</h2>
      <Scroller label={t("runs.scroller")} class="runs">
        <table aria-labelledby="runs-title">
          <Head names={headings} numbers={headings.slice(1, -1).map((_, place) => place + 1)} />
          <tbody>
            {all.map((run, place) => (
              <tr key={place} class={run === currentRun.value ? "selected" : ""}>
                <th scope="row">
                  <label class="checkbox">
                    <input type="radio" name="run" checked={run === currentRun.value} onChange={() => restore(run)} />
                    <span class="muted">{place + 1}</span> {t(`runs.origin.${run.origin}`)}
                  </label>
                </th>
                <td class={run.validated?.value === best ? "number best" : "number"}>
                  {figureOf(run.validated, isRegression)}
                </td>
                {isTested && <td class="number">{figureOf(run.tested, isRegression)}</td>}
                {names.map((name) => (
                  <td key={name} class="number">
                    {inWords(name, settingOf(run, name))}
                  </td>
                ))}
                <td>{algorithmOf(run.filled)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="row small muted">
        <span>{t(isTested ? "runs.about.tested" : "runs.about", { measure })}</span>
        <Scoring />
      </div>
    </section>
  );
}

function Scoring() {
  const { fraction, error } = scoring.state.value;
  function turn(on: boolean) {
    scoring.stop();
    wantsScores.value = on;
  }
  if (!unscoredRun.value) return null;
  const isOn = isScoringOn.value;
  return (
    <span class="row">
      {error && <span>{say(error)}</span>}
      {fraction !== undefined && <progress value={fraction} aria-label={t("validation.band")} />}
      {(!isOn || fraction !== undefined) && (
        <button type="button" class="link" onClick={() => turn(!isOn)}>
          {t(isOn ? "runs.pause" : "runs.score")}
        </button>
      )}
    </span>
  );
}
