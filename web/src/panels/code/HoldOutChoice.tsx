import { t } from "../../i18n";
import { change, part } from "../../state/current";
import { result } from "../../state/result";
import { Checkbox } from "../../ui/Field";

export const holdsOut = part("codeHoldsOut");

/** A program trains on every row, unless the user asks for the lab's own hold-out. */
export function HoldOutChoice() {
  if (result.value?.test_origin !== "holdout") return null;
  return (
    <Checkbox label={t("code.hold-out")} checked={holdsOut.value} onChange={(on) => change({ codeHoldsOut: on })} />
  );
}
