import { useId } from "preact/hooks";
import { say, t } from "../../i18n";
import { change, part, untilOtherWork } from "../../state/current";
import { useView } from "../../state/view";
import { Notice } from "../../ui/Notice";
import { RoundFigures, VerdictCard } from "./ProgramVerdict";

const EXAMPLE = "round  threshold  error   alpha\n1      2.5        0.3000  0.4236\n2      8.5        0.2143  0.6496";

const printed = part("printedRounds");
const submitted = untilOtherWork<string | undefined>(undefined);

/** In Check my work: the rounds that a program in any language has printed. `isOpen` is where boxes cannot be used. */
export function PrintedRounds({ isOpen }: { isOpen: boolean }) {
  const id = useId();
  const text = submitted.value;
  const isAsChecked = text !== undefined && text === printed.value;
  const { value, error } = useView("code.printed", isAsChecked ? { text } : undefined);
  return (
    <details class="code-printed" open={isOpen || undefined}>
      <summary>{t("code.printed")}</summary>
      <div class="stack">
        <p id={id} class="muted small">
          {t("code.printed.help")}
        </p>
        <textarea
          rows={6}
          wrap="off"
          spellcheck={false}
          aria-label={t("code.printed.box")}
          aria-describedby={id}
          placeholder={EXAMPLE}
          value={printed.value}
          onInput={(event) => change({ printedRounds: event.currentTarget.value }, "printed")}
        />
        <div class="row">
          <button type="button" class="primary" onClick={() => (submitted.value = printed.value)}>
            {t("code.printed.check")}
          </button>
        </div>
        {error && <Notice kind="error">{say(error)}</Notice>}
        <div role="status">{value && <VerdictCard verdict={value.verdict} />}</div>
        {value && <p class="muted small">{say(value.note)}</p>}
        {value && <RoundFigures curves={value.read} verdict={value.verdict} />}
      </div>
    </details>
  );
}
