import type { Message } from "lab:types";
import { say, t } from "../i18n";
import { Notice } from "./Notice";

/** Stands in for a view until its reply arrives, or says why there will be none. */
export function Waiting({ error }: { error?: Message }) {
  if (error) return <Notice kind="error">{say(error)}</Notice>;
  return (
    <p class="muted waiting" aria-busy="true">
      {t("app.waiting")}
    </p>
  );
}
