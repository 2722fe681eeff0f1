import type { AboutModel, FormField } from "lab:types";
import { useId, useState } from "preact/hooks";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { change } from "../../state/current";
import { useReadingView } from "../../state/view";
import { Pager } from "../../ui/Pager";
import { Reasons, Verdict } from "../evaluate/Reasons";
import { type ModelChoice, typedRow } from "./choice";

// A column may be called "constructor".
const typedIn = (name: string) => (Object.hasOwn(typedRow.value, name) ? typedRow.value[name] : "");

export function TypedRow({ model, form }: { model: ModelChoice; form: AboutModel }) {
  const { columns, fields, fields_per_page: size } = form;
  const [wanted, setFirstField] = useState(0);
  const [first, setFirst] = useState(0);
  const [isOpen, setOpen] = useState(false);
  const firstField = wanted < fields.length ? wanted : 0;
  const cells = fields.map(({ name }) => [name, typedIn(name)]).filter(([, text]) => text.trim());
  const args = cells.length ? { model, cells: Object.fromEntries(cells), first } : undefined;
  const { value, error } = useReadingView("predict.typed_row", args);
  const empty = fields.length - cells.length;

  return (
    <section class="stack" aria-labelledby="typed-row">
      <div class="row">
        <h3 id="typed-row">{t("predict.row")}</h3>
        {fields.length < columns && (
          <span class="small muted">{t("predict.in-use", { used: count(fields.length), total: count(columns) })}</span>
        )}
        <Pager first={firstField} size={size} total={fields.length} onMove={setFirstField} />
        {cells.length > 0 && (
          <button type="button" class="link small" onClick={() => change({ typedRow: {} })}>
            {t("predict.clear")}
          </button>
        )}
      </div>
      <div class="typed-fields">
        {fields.slice(firstField, firstField + size).map((field) => (
          <Cell key={field.name} {...field} />
        ))}
      </div>
      <div class="typed-answer" role="status">
        {value && <Verdict {...value.reasons.answer} />}
        {error && <p class="typed-fault">{say(error)}</p>}
        <p class="small muted">
          {!args && t("predict.row.hint")}
          {value?.notes.map((note) => `${say(note)} `)}
          {value && empty > 0 && t("predict.empty", { count: empty })}
        </p>
      </div>
      {value && (
        <details class="why" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{t("predict.why")}</summary>
          <Reasons of={value.reasons} onMove={setFirst} />
        </details>
      )}
    </section>
  );
}

function Cell({ name, kind, categories, range }: FormField) {
  const id = useId();
  return (
    <div>
      <label for={id} title={name}>
        {name}
      </label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        spellcheck={false}
        list={categories.length ? `${id}-categories` : undefined}
        placeholder={kind === "date" ? t("predict.date") : undefined}
        aria-describedby={range && `${id}-range`}
        value={typedIn(name)}
        onInput={(event) =>
          change({ typedRow: { ...typedRow.value, [name]: event.currentTarget.value } }, `typed ${name}`)
        }
      />
      {range && (
        <div id={`${id}-range`} class="typed-range" title={say(range)}>
          {say(range)}
        </div>
      )}
      <datalist id={`${id}-categories`}>
        {categories.map((category) => (
          <option key={category} value={category} />
        ))}
      </datalist>
    </div>
  );
}
