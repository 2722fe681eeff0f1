/** The user's corrections to how the training file is read. Columns are keyed by their names in the table. */

import type { OptionValue } from "lab:types";
import { change } from "../../state/current";
import { readOptions, withOption } from "../../state/inputs";

type Changes = Record<string, OptionValue | undefined>;

const ABOUT_LABEL = ["task", "positive", "merge_label", "match_label"];
const ABOUT_COLUMNS = ["label", "weight", "kinds", "roles", ...ABOUT_LABEL];

const cleared = (names: string[]): Changes => Object.fromEntries(names.map((name) => [name, undefined]));

export function correct(changes: Changes): void {
  let options = readOptions.value;
  for (const [name, value] of Object.entries(changes)) options = withOption(options, name, value);
  change({ readOptions: options });
}

/** An option made of pairs, with some of them changed or taken out. */
export function withPairs(name: string, pairs: Record<string, string | undefined>): Changes {
  const all = { ...(readOptions.value[name] as Record<string, string> | undefined), ...pairs };
  const kept = Object.entries(all).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return { [name]: kept.length ? Object.fromEntries(kept) : undefined };
}

/** Another separator, header or sheet makes other columns, so what was said about the old ones goes. */
export function setLayout(name: string, value: OptionValue | undefined): void {
  correct({ ...cleared(ABOUT_COLUMNS), [name]: value });
}

/** `role` is "label", "weight", or a word of the option `roles`. */
export function setRole(column: string, role: string): void {
  const { label, weight } = readOptions.value;
  const isSingle = role === "label" || role === "weight";
  correct({
    ...(role === "label" || label === column ? cleared(["label", ...ABOUT_LABEL]) : {}),
    ...(weight === column ? { weight: undefined } : {}),
    ...withPairs("roles", { [column]: isSingle ? undefined : role }),
    ...(isSingle ? { [role]: column } : {}),
  });
}

export function forgetCorrections(): void {
  correct(cleared(Object.keys(readOptions.value)));
}
