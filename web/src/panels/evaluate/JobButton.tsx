import type { ComponentChildren } from "preact";
import { say, t } from "../../i18n";
import { phase } from "../../state/result";
import { Notice } from "../../ui/Notice";
import type { Job } from "./job";

interface Props<Args, T> {
  job: Job<Args, T>;
  label: string;
  args: Args;
  /** Controls for the arguments. */
  children?: ComponentChildren;
}

/** Starts a job, then cancels it. It stays one button, so that it keeps the focus. */
export function JobButton<Args, T>({ job, label, args, children }: Props<Args, T>) {
  const { fraction, result, error } = job.state.value;
  const isWorking = fraction !== undefined;
  return (
    <>
      <div class="row">
        <button
          type="button"
          class={isWorking || result ? "" : "primary"}
          disabled={!isWorking && phase.value !== "idle"}
          onClick={() => (isWorking ? job.cancel() : job.start(args))}
        >
          {isWorking ? t("evaluate.cancel") : label}
        </button>
        {isWorking ? <progress value={fraction} aria-label={label} /> : children}
      </div>
      {error && <Notice kind="error">{say(error)}</Notice>}
    </>
  );
}
