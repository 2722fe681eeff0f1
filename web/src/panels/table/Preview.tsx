import manifest from "lab:manifest";
import type { ColumnUse, PreviewLine, Review } from "lab:types";
import type { ComponentChildren } from "preact";
import { say, t } from "../../i18n";
import { Select } from "../../ui/Field";
import { Scroller } from "../../ui/Scroller";
import { correct, keepOrSkipLines, setRole, withPairs } from "./corrections";
import { TextOption } from "./Overrides";

type Use = ColumnUse & { key: string; name: string };

const ROLES = {
  feature: "option.roles.feature",
  label: "table.role.label",
  weight: "table.role.weight",
  name: "option.roles.name",
  ignore: "option.roles.ignore",
};
const FORMATS = { number: "decimal", date: "dates" } as const;

/** A page of lines as written, under the plan for each column. */
export function Preview({ columns, lines, transpose }: Review) {
  const uses = columns.flatMap(({ use, ...column }) => (use ? [{ ...column, ...use }] : []));
  const styleOf = (index: number) => `table-${uses[index]?.role ?? "feature"}`;
  const planRow = (heading: string, cell: (use: Use) => ComponentChildren) => (
    <tr>
      <th scope="row">{t(heading)}</th>
      {uses.map((use, index) => (
        <td key={use.key} class={styleOf(index)}>
          {cell(use)}
        </td>
      ))}
    </tr>
  );
  return (
    <Scroller label={t("table.preview")}>
      <table class="cells table-preview">
        {columns.length > 0 && (
          <thead>
            <tr>
              <th scope="col">{t(transpose ? "table.column" : "table.line")}</th>
              {columns.map(({ key, name }, index) => (
                <th key={key} scope="col" class={styleOf(index)} title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
        )}
        {uses.length > 0 && (
          <tbody class="table-uses">
            {planRow("option.roles", roleChoice)}
            {planRow("option.kinds", kindChoice)}
            {uses.some(({ kind }) => kind !== "category") && planRow("option.formats", formatChoice)}
            {planRow("option.missing", missingWords)}
            {planRow("table.contents", contents)}
          </tbody>
        )}
        <tbody>
          {lines.lines.map((line, at) => (
            <tr key={at}>
              <th scope="row">
                <LineSwitch {...line} />
              </th>
              {line.skipped_as ? (
                <td class="table-skipped" colSpan={columns.length}>
                  <span class="badge">{t(`table.skipped-as.${line.skipped_as}`)}</span> {line.cells[0]}
                </td>
              ) : (
                line.cells.map((cell, index) => (
                  <td key={index} class={styleOf(index)}>
                    {cell}
                  </td>
                ))
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function LineSwitch({ number, skipped_as, can_switch }: PreviewLine) {
  if (!can_switch) return <>{number}</>;
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        aria-label={t("table.use-line", { line: number })}
        checked={!skipped_as}
        onChange={(event) => keepOrSkipLines(String(number), event.currentTarget.checked)}
      />
      {number}
    </label>
  );
}

function roleChoice({ key, name, role }: Use) {
  return (
    <Select
      label={t("table.role-of", { column: name })}
      value={role as string}
      choices={Object.entries(ROLES).map(([each, code]) => [each, t(code)])}
      onChange={(next) => setRole(key, next)}
    />
  );
}

function kindChoice({ key, name, kind }: Use) {
  return (
    <Select
      label={t("table.kind-of", { column: name })}
      value={kind as string}
      choices={manifest.options.reading.kinds.words.map((each) => [each, t(`option.kinds.${each}`)])}
      onChange={(next) => correct(withPairs("kinds", { [key]: next }))}
    />
  );
}

function formatChoice({ key, name, kind, format }: Use) {
  if (kind === "category") return null;
  const choices = manifest.options.reading[FORMATS[kind]].words.map(
    (each) => [each, t(`table.format.${each}`)] as const,
  );
  return (
    <Select
      label={t("table.format-of", { column: name })}
      value={format ?? ""}
      choices={format ? choices : [["", t("field.automatic")], ...choices]}
      onChange={(next) => correct(withPairs("formats", { [key]: next }))}
    />
  );
}

function missingWords({ key, name, missing_words }: Use) {
  return (
    <TextOption
      label={t("table.missing-in", { column: name })}
      help={t("option.missing.help")}
      value={missing_words.join(", ")}
      onChange={(words) => correct(withPairs("missing", { [key]: words.replaceAll("，", ",") }))}
    />
  );
}

function contents({ reason, contents }: Use) {
  return [...(reason ? [t(`table.why.${reason}`)] : []), ...contents.map(say)].map((words) => (
    <div key={words} class="muted">
      {words}
    </div>
  ));
}
