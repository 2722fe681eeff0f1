import type { ComponentChildren } from "preact";
import { say, t } from "../../i18n";
import { isStale, phase, result as run } from "../../state/result";
import { Notice } from "../../ui/Notice";
import type { Job } from "./job";

interface Props<Args, T> {
  job: Job<Args, T>;
  label: string;
  args: Args;
  /** Controls for the arguments. */
  children?: ComponentChildren;
}

/** Starts a job, then stops it. It stays one button, so that it keeps the focus. */
export function JobButton<Args, T>({ job, label, args, children }: Props<Args, T>) {
  const { fraction, result, error } = job.state.value;
  const isWorking = fraction !== undefined;
  const canStart = phase.value === "idle" && run.value && !isStale.value;
  return (
    <>
      <div class="row">
        <button
          type="button"
          class={isWorking || result ? "" : "primary"}
          disabled={!isWorking && !canStart}
          // The second click of a double click must not stop what the first began.
          onClick={({ detail: clicks }) => clicks < 2 && (isWorking ? job.stop() : job.start(args))}
        >
          {isWorking ? t("transport.stop") : label}
        </button>
        {isWorking ? <progress value={fraction} aria-label={label} /> : children}
      </div>
      {error && <Notice kind="error">{say(error)}</Notice>}
    </>
  );
}
