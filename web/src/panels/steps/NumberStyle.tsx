import manifest from "lab:manifest";
import { computed } from "@preact/signals";
import { t } from "../../i18n";
import { change } from "../../state/current";
import { fractions, notation, places } from "../../state/inputs";
import { PLACES } from "../../state/work";
import { Checkbox, Select } from "../../ui/Field";

/** How figures and symbols are written, as Python's `Style` takes it. */
export const style = computed(() => ({ notation: notation.value, fractions: fractions.value, places: places.value }));

const PLACE_COUNTS = Array.from({ length: PLACES.most - PLACES.fewest + 1 }, (_, index) => PLACES.fewest + index);

export function NumberStyle() {
  return (
    <div class="row small">
      <Select
        label={t("steps.notation")}
        value={notation.value}
        choices={manifest.notations.map((name) => [name, t(`notation.${name}`)])}
        onChange={(name) => change({ notation: name, ownNotation: name })}
      />
      <Select
        label={t("steps.places")}
        value={String(places.value)}
        choices={PLACE_COUNTS.map((count) => [String(count), t("steps.places.count", { count })])}
        onChange={(count) => change({ places: Number(count) })}
      />
      <Checkbox
        label={t("steps.fractions")}
        help={t("steps.fractions.help")}
        checked={fractions.value}
        onChange={(isOn) => change({ fractions: isOn })}
      />
    </div>
  );
}
