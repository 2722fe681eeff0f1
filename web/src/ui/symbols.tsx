/** The meanings of the letters in formulas, in the chosen notation. */
import manifest from "lab:manifest";
import { computed } from "@preact/signals";
import { say, t } from "../i18n";
import { notation } from "../state/inputs";
import { Explained } from "./Explained";

export const meanings = computed(
  () => new Map(Object.entries(manifest.symbols[notation.value]).map(([symbol, meaning]) => [symbol, say(meaning)])),
);

/** Make the letters of a typeset formula explain themselves to a pointer. Text, such as a class's name, is left alone. */
export function explainSymbols(formula: HTMLElement): void {
  for (const letter of formula.querySelectorAll<HTMLElement>(".mathnormal, .mathrm")) {
    const meaning = meanings.value.get(letter.textContent ?? "");
    if (meaning) letter.dataset.meaning = meaning;
  }
}

/** The same for a keyboard, which could not stop at every letter. */
export function SymbolKey() {
  return (
    <p class="row small muted symbol-key">
      {t("symbol.key")}
      {[...meanings.value].map(([symbol, meaning]) => (
        <Explained key={symbol} meaning={meaning}>
          {symbol}
        </Explained>
      ))}
    </p>
  );
}
