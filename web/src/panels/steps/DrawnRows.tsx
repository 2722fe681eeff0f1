import type { Draw } from "lab:types";
import { say, t } from "../../i18n";
import { settings, takeAdvice } from "../../state/inputs";
import { problem } from "../../state/result";
import { Notice } from "../../ui/Notice";
import "./drawn-rows.css";

const typedDraws = () => String(settings.value.drawn_rows ?? "").split(/[;；\n]/);

function type(place: number, text: string): void {
  const typed = typedDraws();
  const draws = Array.from({ length: Math.max(typed.length, place + 1) }, (_, at) => typed[at] ?? "");
  draws[place] = text;
  const all = draws.map((draw) => draw.trim()).join("; ");
  takeAdvice("drawn_rows", all.replace(/[; ]+$/, "") || undefined);
}

/** A round's draw, which the reader may replace with their book's. */
export function DrawnRows({ draw: { round, place, rows } }: { draw: Draw }) {
  const typed = typedDraws()[place]?.trim();
  const fault = problem.value?.message;
  const isAtFault = fault?.code.startsWith("resample.") && typed?.includes(String(fault.details.value));
  return (
    <div class="drawn-rows">
      <label title={t("resample.box.help")}>
        <span class="muted small">{t("resample.box", { m: round })}</span>
        <input
          key={typed || rows}
          type="text"
          autocomplete="off"
          spellcheck={false}
          aria-invalid={isAtFault}
          defaultValue={typed || rows}
          onChange={(event) => type(place, event.currentTarget.value)}
        />
      </label>
      {fault && isAtFault && <Notice kind="error">{say(fault)}</Notice>}
    </div>
  );
}
