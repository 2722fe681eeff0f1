import type { Candidate, Search } from "lab:types";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { count, decimal } from "../../format";
import { say, t } from "../../i18n";
import { Pager } from "../../ui/Pager";
import { Scroller } from "../../ui/Scroller";
import { answer, isAsking } from "./question";
import { canTakeOver, choose } from "./takeOver";

// While the class guesses there is no plot, which leaves room for more.
const PAGE = { shown: 11, asking: 16 };
const SHORT_RULE = 40;

/** The best first; while the class is guessing, in the columns' order and without their scores. */
export function CandidatesTable({ m, search, children }: { m: number; search: Search; children: ComponentChildren }) {
  const [first, setFirst] = useState(0);
  // The answer is on the first page, wherever the guess was.
  useLayoutEffect(() => setFirst(0), [isAsking.value]);
  const { stumps, total, noun, measure } = search;
  const listed = isAsking.value ? stumps : [...stumps].sort((one, other) => one.rank - other.rank);
  const size = isAsking.value ? PAGE.asking : PAGE.shown;
  const start = first < listed.length ? first : 0;
  const isWordy = stumps.some(({ rule }) => say(rule).length > SHORT_RULE);
  return (
    <div class="stack">
      <Scroller label={t("steps.title.candidates")}>
        <table class={`candidates ${isWordy ? "long" : ""}`}>
          {total > stumps.length && <caption>{t("steps.best", { shown: stumps.length, total: count(total) })}</caption>}
          <thead>
            <tr>
              <th scope="col">{say(noun)}</th>
              <th scope="col" class="number">
                {say(measure)}
              </th>
              <th scope="col">
                <span class="visually-hidden">{t("steps.action")}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {listed.slice(start, start + size).map((stump) => (
              <Row key={`${stump.column} ${say(stump.tick)} ${say(stump.rule)}`} m={m} stump={stump} />
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="row spread">
        {children}
        <Pager first={start} size={size} total={listed.length} onMove={setFirst} />
      </div>
    </div>
  );
}

function Row({ m, stump }: { m: number; stump: Candidate }) {
  const rule = say(stump.rule);
  const isHidden = isAsking.value;
  const isUsed = stump.used && !isHidden;
  // One button in every state, so that the focus stays on the row that was picked.
  const action = isHidden ? "steps.guess" : isUsed ? "steps.used" : "steps.use";
  const act = () => (isHidden ? answer(stump) : isUsed || choose(m, stump.rank ? stump : undefined));
  return (
    <tr class={isUsed ? "selected" : ""}>
      <td>
        {rule} {stump.tied && !isHidden && <span class="badge">{t("rounds.tied")}</span>}
      </td>
      <td class="number">
        {isHidden ? "?" : stump.figure}{" "}
        {!isHidden && stump.figure.includes("/") && <span class="muted">{decimal(stump.score)}</span>}
      </td>
      <td class="number">
        {isHidden || canTakeOver.value ? (
          <button type="button" class="link" aria-label={`${t(action)}: ${rule}`} aria-disabled={isUsed} onClick={act}>
            {t(action)}
          </button>
        ) : (
          isUsed && t(action)
        )}
      </td>
    </tr>
  );
}
