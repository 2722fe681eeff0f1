import type { Candidate, Line, OfferedStump, Search } from "lab:types";
import { say, t } from "../../i18n";
import { type Result, result } from "../../state/result";
import { Notice } from "../../ui/Notice";
import { CandidatesPlot } from "./CandidatesPlot";
import { CandidatesTable } from "./CandidatesTable";
import { Lines } from "./Lines";
import { OwnStump } from "./OwnStump";
import { guess, isAsking } from "./question";
import { canTakeOver, choose } from "./takeOver";

/** The step in which the search is shown, guessed at or overruled. */
export function Candidates({ m, lines, search }: { m: number; lines: Line[]; search: Search }) {
  const run = result.value as Result;
  // Given classifiers have no thresholds to plot, and the table of their votes shows the weights.
  const aid = run.is_pool ? null : isAsking.value ? <Weights search={search} /> : <CandidatesPlot search={search} />;
  return (
    <>
      <div class="stack">
        {guess.value ? <Verdict m={m} guessed={guess.value} search={search} /> : <Lines lines={lines} />}
        {isAsking.value && <p class="question">{t(run.is_pool ? "pool.ask" : "steps.ask.question")}</p>}
        {aid}
      </div>
      <CandidatesTable key={m} m={m} search={search}>
        {canTakeOver.value && !run.is_pool && (
          <OwnStump key={JSON.stringify([run.features, run.classes])} m={m} run={run} />
        )}
      </CandidatesTable>
    </>
  );
}

function Weights({ search: { weights } }: { search: Search }) {
  if (!weights.length) return null;
  return (
    <ul class="asked-weights" aria-label={t("steps.asked-weights")}>
      {weights.map(({ name, figure }, row) => (
        <li key={row}>
          <span class="muted">{name}</span> {figure}
        </li>
      ))}
    </ul>
  );
}

function Verdict({ m, guessed, search }: { m: number; guessed: OfferedStump; search: Search }) {
  const best = search.stumps.find(({ rank }) => rank === 0) as Candidate;
  const details = { rule: guessed.rule, figure: guessed.figure, best: best.rule, lowest: best.figure };
  return (
    <Notice kind="note">
      {say({ code: guessed.is_best ? "steps.guess.right" : "steps.guess.wrong", details })}{" "}
      {canTakeOver.value && !guessed.used && (
        <button type="button" class="link" onClick={() => choose(m, guessed)}>
          {t("steps.guess.use")}
        </button>
      )}
    </Notice>
  );
}
