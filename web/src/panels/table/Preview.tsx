import manifest from "lab:manifest";
import type { ColumnUse, Review } from "lab:types";
import { say, t } from "../../i18n";
import { Select } from "../../ui/Field";
import { Scroller } from "../../ui/Scroller";
import { correct, setRole, withPairs } from "./corrections";

const ROLES = {
  feature: "option.roles.feature",
  label: "table.role.label",
  weight: "table.role.weight",
  ignore: "option.roles.ignore",
};

const chosenRole = (use?: ColumnUse) => (!use || use.role in ROLES ? use?.role : "ignore");

/** The first rows as written, under each column's role and kind. */
export function Preview({ columns, rows, transpose }: Review) {
  const uses = columns.flatMap(({ use, ...column }) => (use ? [{ ...column, ...use, shown: chosenRole(use) }] : []));
  const styleOf = (index: number) => `table-${uses[index]?.shown ?? "feature"}`;
  const kinds = manifest.options.reading.kinds.words.map((kind) => [kind, t(`option.kinds.${kind}`)] as const);
  const roles = Object.entries(ROLES).map(([role, code]) => [role, t(code)] as const);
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
            <tr>
              <th scope="row">{t("option.roles")}</th>
              {uses.map(({ key, name, shown }, index) => (
                <td key={key} class={styleOf(index)}>
                  <Select
                    label={t("table.role-of", { column: name })}
                    value={shown ?? ""}
                    choices={roles}
                    onChange={(role) => setRole(key, role)}
                  />
                </td>
              ))}
            </tr>
            <tr>
              <th scope="row">{t("option.kinds")}</th>
              {uses.map(({ key, name, kind }, index) => (
                <td key={key} class={styleOf(index)}>
                  <Select
                    label={t("table.kind-of", { column: name })}
                    value={kind}
                    choices={kinds}
                    onChange={(next) => correct(withPairs("kinds", { [key]: next }))}
                  />
                </td>
              ))}
            </tr>
            <tr>
              <th scope="row">{t("table.contents")}</th>
              {uses.map(({ key, role, shown, contents }, index) => (
                <td key={key} class={`muted ${styleOf(index)}`}>
                  {[...(role === shown ? [] : [t(`table.why.${role}`)]), ...contents.map(say)].map((words) => (
                    <div key={words}>{words}</div>
                  ))}
                </td>
              ))}
            </tr>
          </tbody>
        )}
        <tbody>
          {rows.map(({ line, cells }, at) => (
            <tr key={at}>
              <th scope="row">{line}</th>
              {cells.map((cell, index) => (
                <td key={index} class={styleOf(index)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
