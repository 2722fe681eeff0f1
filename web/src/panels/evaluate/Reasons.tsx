import type { Answer, Reasons as RowReasons, SumOfShares, Votes } from "lab:types";
import { brief, count, percent } from "../../format";
import { say, t } from "../../i18n";
import { Pager } from "../../ui/Pager";
import { type Bar, Bars } from "./Bars";
import { Head } from "./Head";
import "./reasons.css";

export function Verdict({ prediction, probability, probability_of: name = "" }: Answer) {
  return (
    <p class="verdict">
      {t("reasons.prediction")} <strong class="headline">{say(prediction)}</strong>{" "}
      {probability !== undefined && (
        <span class="muted" title={t("reasons.probability.help")}>
          {t("reasons.probability", { name, value: percent(probability) })}
        </span>
      )}
    </p>
  );
}

/** What a higher score means. With many classes it is the score of the class `name`. */
export function direction(classes: string[], name: string): string {
  if (classes.length === 2) return t("reasons.direction.two", { negative: classes[0], positive: classes[1] });
  return classes.length ? t("reasons.direction.many", { name }) : t("reasons.direction.number");
}

/** Why one row got its answer. `onMove` pages through the votes. */
export function Reasons({ of, onMove }: { of: RowReasons; onMove: (first: number) => void }) {
  const shares = of.shares && <ShareBars {...of.shares} prediction={of.answer.prediction} />;
  const votes = of.votes && <VoteList {...of.votes} onMove={onMove} />;
  if (!shares || !votes) return shares ?? votes ?? null;
  return (
    <div class="stack">
      {shares}
      <p class="small muted">{t("reasons.estimated")}</p>
      <details>
        <summary>{t("reasons.votes")}</summary>
        {votes}
      </details>
    </div>
  );
}

function ShareBars({
  start,
  is_centred,
  columns,
  others,
  rest,
  score,
  classes,
  prediction,
}: SumOfShares & { prediction: string }) {
  const bars: Bar[] = [
    { name: t(is_centred ? "reasons.average" : "reasons.start"), value: start, isSum: true },
    ...columns.map(({ name, value, share }) => ({
      name: t(value ? "reasons.cell" : "reasons.missing-cell", { name, value }),
      value: share,
    })),
    ...(others ? [{ name: t("reasons.others", { count: others, shown: count(others) }), value: rest }] : []),
    { name: t("reasons.score"), value: score, isSum: true },
  ];
  return (
    <div class="stack">
      <Bars label={t("reasons.shares")} bars={bars} />
      <p class="small muted">{direction(classes, prediction)}</p>
    </div>
  );
}

function VoteList({ kind, rounds, onMove, ...page }: Votes & { onMove: (first: number) => void }) {
  const isWeighted = rounds[0].alpha !== undefined;
  const figures = isWeighted ? [t("reasons.vote"), t("reasons.say")] : [t("reasons.adds")];
  return (
    <div class="stack">
      <table class="votes" aria-label={t("reasons.votes")}>
        <Head names={[t("reasons.round"), t("reasons.path"), ...figures]} numbers={[0, 2, 3]} />
        <tbody>
          {rounds.map(({ m, path, vote, alpha }) => (
            <tr key={m}>
              <td class="number">{m}</td>
              <td>{path.map(say).join(t("reasons.then")) || t("reasons.every-row")}</td>
              <td class="number">{say(vote)}</td>
              {alpha !== undefined && <td class="number">{brief(alpha)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <div class="row spread">
        <p class="small muted">{t(`reasons.${kind}`)}</p>
        <Pager {...page} onMove={onMove} />
      </div>
    </div>
  );
}
