import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { IconButton } from "./Icon";

interface Props {
  kind: "error" | "caution" | "note";
  onDismiss?: () => void;
  children: ComponentChildren;
}

/** An error is announced at once; the others wait their turn. */
export function Notice({ kind, onDismiss, children }: Props) {
  const role = kind === "error" ? "alert" : "status";
  if (!onDismiss) {
    return (
      <div class={`notice ${kind}`} role={role}>
        {children}
      </div>
    );
  }
  return (
    <div class={`notice ${kind} dismissible`} role={role}>
      <div>{children}</div>
      <IconButton icon="close" label={t("notice.dismiss")} onClick={onDismiss} />
    </div>
  );
}
