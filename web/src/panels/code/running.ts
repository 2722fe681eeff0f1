/** Running the user's program. Nothing but `run` does so, and only the Run button and its key call that. */
import type { Message, ProgramReport } from "lab:types";
import { signal } from "@preact/signals";
import { part, workId } from "../../state/current";
import { attempt, type Inputs, inputs, isStale, problem } from "../../state/result";
import { until } from "../../state/until";
import { callEngine, EngineError } from "../../worker/client";
import { type FromProgram, withCause } from "../../worker/protocol";
import { openSandbox, type Sandbox } from "../../worker/sandbox";

// Python ends a flood sooner. This holds for a program that gets round that.
const MOST_CHARACTERS = 250_000;

export interface ProgramRun {
  /** What was run, and on what. */
  source: string;
  inputs: Inputs;
  holdsOut: boolean;
  phase: "starting" | "running" | "stopped" | "ended";
  output: string;
  report?: ProgramReport;
  /** Why it could not be run to its end. */
  error?: Message;
}

export const holdsOut = part("codeHoldsOut");
export const programRun = signal<ProgramRun | undefined>(undefined);
export const isBusy = (run?: ProgramRun) => run?.phase === "starting" || run?.phase === "running";

/** While the tab is open, a worker waits for the next run. */
let spare: Promise<Sandbox> | undefined;
let wantsSpare = false;
let stopping: AbortController | undefined;

const discard = (sandbox?: Promise<Sandbox>) =>
  sandbox?.then(
    ({ end }) => end(),
    () => {},
  );

export function keepSpare(isWanted: boolean): void {
  wantsSpare = isWanted;
  if (!isWanted) {
    void discard(spare);
    spare = undefined;
  } else if (!spare) {
    spare = openSandbox();
    // Run tries again, and says why if that fails too.
    spare.catch(() => (spare = undefined));
  }
}

export const stop = () => stopping?.abort();

workId.subscribe(() => {
  stop();
  programRun.value = undefined;
});

/** The open table, once the engine has read it. */
async function openTable(isHeldOut: boolean) {
  await until(() => attempt.value?.inputs === inputs.value);
  if (isStale.peek() && problem.value) throw new EngineError(problem.value.message);
  return callEngine("code.table", { holds_out: isHeldOut });
}

export async function run(source: string): Promise<void> {
  stop();
  const own = new AbortController();
  stopping = own;
  const sandbox = spare ?? openSandbox();
  spare = undefined;

  let state: ProgramRun = { source, inputs: inputs.peek(), holdsOut: holdsOut.peek(), phase: "starting", output: "" };
  let frame = 0;
  function show() {
    cancelAnimationFrame(frame);
    frame = 0;
    if (stopping === own && state.inputs.workId === workId.peek()) programRun.value = state;
  }
  function take({ hasStarted, output = "", report, error, crash }: FromProgram) {
    state = {
      ...state,
      phase: hasStarted ? "running" : state.phase,
      output: (state.output + output).slice(0, MOST_CHARACTERS),
      report: report ?? state.report,
      error: crash === undefined ? error : withCause("code.crashed", crash),
    };
    frame ||= requestAnimationFrame(show);
  }
  async function toTheEnd(): Promise<Partial<ProgramRun>> {
    try {
      const [table, { run }] = await Promise.all([openTable(state.holdsOut), sandbox]);
      if (!own.signal.aborted) await run({ source, table }, take);
      return { phase: "ended" };
    } catch (cause) {
      return { phase: "ended", error: cause instanceof EngineError ? cause.detail : withCause("code.crashed", cause) };
    }
  }

  show();
  const stopped = new Promise<Partial<ProgramRun>>((resolve) => {
    own.signal.onabort = () => resolve({ phase: "stopped" });
  });
  const ending = await Promise.race([toTheEnd(), stopped]);
  state = { ...state, ...ending };
  void discard(sandbox);
  show();
  keepSpare(wantsSpare);
}
