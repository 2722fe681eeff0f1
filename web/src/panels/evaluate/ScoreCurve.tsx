import type { CategoryEffect, StepEffect } from "lab:types";
import { useState } from "preact/hooks";
import { count, signed } from "../../format";
import { t } from "../../i18n";
import { type Canvas, extent } from "../../plots/frame";
import { drawRule, drawSteps, stroke } from "../../plots/marks";
import { Plot } from "../../plots/Plot";
import { axisOf } from "../../plots/plane";
import { type Result, round } from "../../state/result";
import { useView } from "../../state/view";
import { Select } from "../../ui/Field";
import { Pager } from "../../ui/Pager";
import { Bars } from "./Bars";
import { direction } from "./Reasons";

const PAGE = 10;

/** Exactly what one column adds to the score at each of its values. */
export function ScoreCurve({ run, column }: { run: Result; column: number }) {
  const [wantedClass, setClass] = useState(0);
  const ofClass = wantedClass < run.classes.length ? wantedClass : 0;
  const { value } = useView("explain.curve", { m: round.value, column, of_class: ofClass });
  if (!value) return <div />;
  const { name, missing, steps, categories } = value;
  const title = t("explain.curve", { name });
  const picker = <ClassPicker classes={run.classes} value={ofClass} onChange={setClass} />;
  const note = [
    direction(run.classes, run.classes[ofClass]),
    t("explain.curve.zero"),
    missing === undefined ? "" : t("explain.curve.missing", { value: signed(missing) }),
  ].join(" ");

  if (steps) {
    const [low, high] = extent(steps.levels);
    const domain = extent([...steps.rug, ...steps.edges], 0.03);
    return (
      <Plot
        title={title}
        description={t("explain.curve.description", { name, low: signed(low), high: signed(high) })}
        x={axisOf({ column, name, kind: value.kind, categories: [], edges: domain })}
        y={{ title: t("explain.curve.y"), domain: extent([0, ...steps.levels], 0.12) }}
        legend={[
          { label: t("explain.curve.y"), colour: "accent", mark: "line" },
          { label: t("explain.curve.rug"), colour: "muted", mark: "dotted" },
        ]}
        draw={(canvas) => drawEffect(canvas, steps)}
        actions={picker}
        note={note}
      />
    );
  }
  return (
    <div class="stack">
      <div class="row spread">
        <h3>{title}</h3>
        {picker}
      </div>
      {categories && <Categories key={name} title={title} {...categories} />}
      <p class="small muted">{note}</p>
    </div>
  );
}

export function ClassPicker(props: { classes: string[]; value: number; onChange: (index: number) => void }) {
  if (props.classes.length <= 2) return null;
  return (
    <Select
      label={t("explain.curve.class")}
      value={String(props.value)}
      choices={props.classes.map((each, index) => [String(index), each])}
      onChange={(index) => props.onChange(Number(index))}
    />
  );
}

export function CategoryName({ name, rows }: { name: string; rows: number }) {
  return (
    <>
      {name} <span class="small muted">{t("explain.curve.rows", { count: rows, shown: count(rows) })}</span>
    </>
  );
}

function drawEffect(canvas: Canvas, { edges, levels, rug }: StepEffect): void {
  const { context, bottom, em } = canvas;
  const [from, to] = canvas.x.domain();
  drawRule(canvas, { colour: "muted", weight: 0.5 }, { y: 0 });
  stroke(canvas, { colour: "muted", weight: 0.5 }, () => {
    for (const value of rug) {
      context.moveTo(canvas.x(value), bottom);
      context.lineTo(canvas.x(value), bottom - em / 2);
    }
  });
  drawSteps(canvas, { colour: "accent" }, levels, [from, ...edges, to]);
}

function Categories({ title, names, rows, levels }: CategoryEffect & { title: string }) {
  const [first, setFirst] = useState(0);
  const bars = names.slice(first, first + PAGE).map((name, index) => ({
    name: <CategoryName name={name} rows={rows[first + index]} />,
    value: levels[first + index],
  }));
  return (
    <>
      <Bars label={title} bars={bars} range={extent(levels)} />
      <Pager first={first} size={PAGE} total={names.length} onMove={setFirst} />
    </>
  );
}
