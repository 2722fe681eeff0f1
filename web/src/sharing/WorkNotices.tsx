import { say, t } from "../i18n";
import { restore, snapshot } from "../state/input";
import { FileButton } from "../ui/FileButton";
import { IconButton } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { refusal } from "./resume";
import { lost } from "./session";

/** Why a link or work file did not open, and which files must be chosen again after a reload. */
export function WorkNotices() {
  const dismiss = () => {
    refusal.value = undefined;
  };
  return (
    <>
      {refusal.value && (
        <Notice kind="error">
          <div class="row spread">
            {say(refusal.value)}
            <IconButton icon="close" label={t("work.dismiss")} onClick={dismiss} />
          </div>
        </Notice>
      )}
      {Object.entries(lost.value).map(([input, name]) => (
        <Notice key={input} kind="note">
          <div class="row">
            {name ? t("work.file-again", { name }) : t("work.text-again")}
            {name && (
              <FileButton label={t("work.choose-again")} onFile={(file) => restore({ ...snapshot(), [input]: file })} />
            )}
          </div>
        </Notice>
      ))}
    </>
  );
}
