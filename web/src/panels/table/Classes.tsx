import type { LabelValue } from "lab:types";
import { useState } from "preact/hooks";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { Select } from "../../ui/Field";
import { distinctName } from "../../ui/names";
import { Pager } from "../../ui/Pager";
import { readLabelAs } from "./corrections";

const PAGE = 12;

/** Each value of the label, which may be a class, be joined to another, or be left out. */
export function Classes({ labels }: { labels: LabelValue[] }) {
  const [wanted, setFirst] = useState(0);
  const first = wanted < labels.length ? wanted : 0;
  const classes = [...new Set(labels.map(({ read_as }) => read_as))].filter(Boolean);
  const names = labels.map(({ name }) => name);
  const choicesFor = (name: string) => [
    [name, t("table.class.own")] as const,
    ...classes.filter((other) => other !== name).map((other) => [other, t("table.class.join", { other })] as const),
    ["", t("table.match.drop")] as const,
  ];
  return (
    <section class="stack" aria-labelledby="table-labels">
      <div class="row">
        <h3 id="table-labels">{t("table.class.title")}</h3>
        <Pager first={first} size={PAGE} total={labels.length} onMove={setFirst} />
      </div>
      <ul class="table-grid">
        {labels.slice(first, first + PAGE).map(({ name, rows, read_as }) => (
          <li key={name}>
            <span class="clipped" title={name}>
              <strong>{say(distinctName(name, names))}</strong>{" "}
              <span class="muted">{t("table.rows", { count: rows, shown: count(rows) })}</span>
            </span>
            <Select
              label={t("table.class.of", { name })}
              value={read_as}
              choices={choicesFor(name)}
              onChange={(target) => readLabelAs(name, target)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
