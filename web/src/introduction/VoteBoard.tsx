import { t } from "../i18n";
import { regionPath } from "../ui/sketching";
import { Board, Points, SIZE } from "./Board";
import { POINTS, round, scenes } from "./story";

/** The vote of the rules so far. Each round's fades in over the one before. */
export function VoteBoard() {
  const m = round.value;
  const { right, sum } = scenes[m];
  const score = m ? t("introduction.right", { right, total: POINTS.length }) : t("introduction.vote.none");
  return (
    <Board
      class={m ? "vote-board staged" : "vote-board unused"}
      title={m ? t("introduction.vote.title", { count: m }) : t("introduction.vote")}
      score={score}
      description={t("introduction.vote.description")}
    >
      {m > 1 && <Regions m={m - 1} />}
      {m > 0 && (
        <g key={m} class="board-vote">
          <Regions m={m} />
        </g>
      )}
      <Points wrong={sum.vote.wrong} ringsKey={m} />
    </Board>
  );
}

function Regions({ m }: { m: number }) {
  const [negative, positive] = scenes[m].vote.regions.map((region) => regionPath(region, SIZE));
  // A region is many rectangles. All are outlined and then painted over, which leaves only the outline of the whole.
  return (
    <svg {...SIZE} aria-hidden="true">
      <rect class="board-ground" {...SIZE} />
      <path class="region" fill="var(--class-0)" d={negative} />
      <path class="board-boundary" d={positive} />
      <path class="board-ground" d={positive} />
      <path class="region" fill="var(--class-1)" d={positive} />
    </svg>
  );
}
