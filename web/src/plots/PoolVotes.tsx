import type { Vote } from "lab:types";
import { count } from "../format";
import { say, t } from "../i18n";
import { fractions, notation, places } from "../state/inputs";
import type { Result } from "../state/result";
import { hasReached, hoveredRow, plottedRound, votedRound } from "../state/stage";
import { useView } from "../state/view";
import { Scroller } from "../ui/Scroller";
import "./pool-votes.css";

/** In place of the data plot: what each given classifier says of each point, and the points' weights as bars. */
export function PoolVotes({ run }: { run: Result }) {
  const style = { notation: notation.value, fractions: fractions.value, places: places.value };
  const args = { m: plottedRound.value, voted: votedRound.value, is_updated: hasReached("update"), style };
  const { value: table } = useView("pool.votes", args);
  if (!table) return <div class="card plot" aria-busy="true" />;
  const { classifiers, points, has_labels } = table;
  const chosen = hasReached("choice") ? table.chosen : undefined;
  const heaviest = Math.max(0.5, ...points.map(({ weight }) => weight));
  const isCut = points.length < run.train_rows || classifiers.length < run.features.length;
  return (
    <section class="card plot pool-votes" aria-label={t("pool.votes")}>
      <div class="plot-heading">
        <span class="plot-title">{t("pool.votes")}</span>
      </div>
      <Scroller label={t("pool.votes.table")}>
        <table class="cells" onPointerLeave={() => (hoveredRow.value = undefined)}>
          <thead>
            <tr>
              <th scope="col">{t("pool.votes.point")}</th>
              {has_labels && <th scope="col">{run.label}</th>}
              {classifiers.map((name, at) => (
                <th key={name} scope="col" class={at === chosen ? "chosen" : ""}>
                  {name}
                </th>
              ))}
              {points[0].combined && <th scope="col">{t("pool.votes.combined", { m: table.voted })}</th>}
              <th scope="col">{t("pool.votes.weight")}</th>
            </tr>
          </thead>
          <tbody>
            {points.map(({ name, row, label, votes, combined, weight, weight_text }) => (
              <tr
                key={row}
                class={row === hoveredRow.value ? "selected" : ""}
                onPointerEnter={() => (hoveredRow.value = row)}
              >
                <th scope="row">{name}</th>
                {has_labels && <td>{say(label)}</td>}
                {votes.map((vote, at) => (
                  <VoteCell key={at} vote={vote} isChosen={at === chosen} />
                ))}
                {combined && <VoteCell vote={combined} />}
                <td class="pool-weight">
                  <span style={{ width: `${(100 * weight) / heaviest}%` }} />
                  {weight_text}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="plot-note">
        {t("pool.votes.note")}{" "}
        {isCut && t("pool.votes.cut", { points: count(points.length), classifiers: classifiers.length })}
      </p>
    </section>
  );
}

function VoteCell({ vote, isChosen = false }: { vote: Vote; isChosen?: boolean }) {
  return <td class={isChosen ? "chosen" : ""}>{vote.is_wrong ? <mark>{say(vote.says)}</mark> : say(vote.says)}</td>;
}
