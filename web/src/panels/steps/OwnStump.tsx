import { useState } from "preact/hooks";
import { say, t } from "../../i18n";
import { useAction } from "../../state/action";
import type { Result } from "../../state/result";
import { Select } from "../../ui/Field";
import { Notice } from "../../ui/Notice";
import { callEngine } from "../../worker/client";
import { style } from "./NumberStyle";
import { answer, isAsking } from "./question";
import { choose } from "./takeOver";

const numbered = (names: string[]) => names.map((name, index) => [String(index), say(name)] as const);

/** Any stump at all: the list has each threshold only its better way round, and of large data only the best. */
export function OwnStump({ m, run }: { m: number; run: Result }) {
  const [form, setForm] = useState({ column: 0, value: "", left: 1, right: 0 });
  const { attempt, error } = useAction();

  function submit(event: Event) {
    event.preventDefault();
    void attempt(async () => {
      const stump = await callEngine("steps.own", { m, style: style.value, ...form });
      if (isAsking.value) answer(stump);
      else choose(m, stump);
    });
  }

  const select = (part: "column" | "left" | "right", names: string[]) => (
    <Select
      label={t(`steps.own.${part}`)}
      value={String(form[part])}
      choices={numbered(names)}
      onChange={(index) => setForm({ ...form, [part]: Number(index) })}
    />
  );
  const columns = run.features.map(({ name }) => name);
  return (
    <details class="own-stump small">
      <summary>{t("steps.own")}</summary>
      <form class="row" onSubmit={submit}>
        {select("column", columns)}
        {run.features[form.column].kind === "category" ? "=" : "≤"}
        <input
          type="text"
          aria-label={t("steps.own.value")}
          value={form.value}
          onInput={(event) => setForm({ ...form, value: event.currentTarget.value })}
        />
        {t("steps.own.left")}
        {select("left", run.classes)}
        {t("steps.own.right")}
        {select("right", run.classes)}
        <button type="submit">{t(isAsking.value ? "steps.guess" : "steps.use")}</button>
      </form>
      {error && <Notice kind="error">{say(error)}</Notice>}
    </details>
  );
}
