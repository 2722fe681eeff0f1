import { t } from "../i18n";
import { DialogButton } from "../ui/Dialog";
import { lazy } from "../ui/lazy";

const Guides = lazy(async () => (await import("./Guides")).Guides);

export function HelpButton() {
  return (
    <DialogButton title={t("help.title")} look="help">
      {() => <Guides />}
    </DialogButton>
  );
}
