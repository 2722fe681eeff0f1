import { useState } from "preact/hooks";
import { say, t } from "../../i18n";
import { round } from "../../state/result";
import { useView } from "../../state/view";
import { Notice } from "../../ui/Notice";
import { Reasons, Verdict } from "./Reasons";
import { explainedLine } from "./section";
import { threshold } from "./threshold";

export function OneRow() {
  const typed = explainedLine.value;
  const [first, setFirst] = useState(0);
  const args = { m: round.value, threshold: threshold.value, line: typed ? Number(typed) : undefined, first };
  const { value, error } = useView("explain.row", args);
  return (
    <div class="stack prose">
      <label class="row">
        {t("explain.line")}
        <input
          type="number"
          min={1}
          value={typed}
          placeholder={value && String(value.line)}
          onInput={(event) => (explainedLine.value = event.currentTarget.value)}
        />
      </label>
      {error && <Notice kind="note">{say(error)}</Notice>}
      {value && (
        <>
          <div class="row spread">
            <Verdict {...value.reasons.answer} />
            <span class="muted">{t("explain.actual", { value: value.actual })}</span>
          </div>
          <Reasons of={value.reasons} onMove={setFirst} />
        </>
      )}
    </div>
  );
}
