/** Keeps the worker in step with the open work: read, train in slices, publish. The latest inputs always win. */
import manifest from "lab:manifest";
import type { Message, RunProgress, RunSummary, Source } from "lab:types";
import { batch } from "@preact/signals";
import { engineState, readyPython } from "../worker/client";
import type { Python } from "../worker/connection";
import { EngineError, withCause } from "../worker/protocol";
import { amend, change, untilOtherWork } from "./current";
import { selectedRound, stoppedAt, withOption, withSettings } from "./inputs";
import { lastRead } from "./plan";
import {
  attempt,
  type Inputs,
  inputs,
  isStale,
  isTableMissing,
  PREVIEW,
  type Problem,
  phase,
  progress,
  readFraction,
  result,
  roundCount,
  viewedRun,
} from "./result";
import { until } from "./until";

// Tables and plots take time from training, so they wait; less long while they still show other data.
const NEW_DATA_VIEWS_MS = 1000;
const VIEWS_MS = 3000;

/** The algorithm that followed from the table before, if it did not suit this one. */
export const unsuitedAlgorithm = untilOtherWork<string | undefined>(undefined);

let lastId = PREVIEW;

/** One worker, and what it has been given. A worker that dies takes all this with it. */
class Pipeline {
  /** So that a large file crosses over once. */
  private files: { train?: Source; test?: Source } = {};
  private tried?: Inputs;
  /** Those of the run that it holds and can go on with. */
  private running?: Inputs;
  private viewsDue = 0;

  constructor(private python: Python) {}

  async follow(): Promise<void> {
    await this.remakeStaleResult();
    while (this.isAlive()) {
      if (this.needsRun()) await this.start(inputs.value, stoppedAt.value);
      else if (this.needsRounds(stoppedAt.value)) await this.advance(stoppedAt.value);
      else {
        this.showViews();
        phase.value = "idle";
        await until(() => !this.isAlive() || this.needsRun() || this.needsRounds(stoppedAt.value));
      }
    }
  }

  private isAlive(): boolean {
    const state = engineState.value;
    return state.phase === "ready" && state.python === this.python;
  }

  /** A run cannot go back, so one that has passed its stopping point is made again. */
  private needsRun(): boolean {
    const hasOvershot = this.running !== undefined && roundsSoFar() > (stoppedAt.value ?? Number.POSITIVE_INFINITY);
    return this.tried !== inputs.value || hasOvershot;
  }

  private needsRounds(last = Number.POSITIVE_INFINITY): boolean {
    return this.running !== undefined && !progress.value?.done && roundsSoFar() < last;
  }

  /** While the inputs are refused, the result on show is of earlier ones, which a new worker must be given too. */
  private async remakeStaleResult(): Promise<void> {
    if (!isStale.value || !result.value) return;
    const shown = roundCount.value;
    await this.start(result.value.inputs, shown);
    while (this.needsRounds(shown)) await this.advance(shown);
  }

  private async start(wanted: Inputs, last?: number): Promise<void> {
    this.tried = wanted;
    this.running = undefined;
    if (isTableMissing.value) dropResult();
    let problem = await this.readAndStart(wanted, last);
    if (problem?.message.code === "engine.out-of-memory" && result.value) {
      // The last result is a courtesy, and may be what fills the memory.
      dropResult();
      this.files = {};
      this.python.call("run.clear", {}).catch(() => {});
      problem = await this.readAndStart(wanted, last);
    }
    // Text that is refused is often being corrected. Beside a refused file, another table's score would only mislead.
    const isNewFile = wanted.train.name !== "" && result.value?.inputs.workId !== wanted.workId;
    if (problem?.where === "data" && isNewFile) dropResult();
    attempt.value = { id: ++lastId, inputs: wanted, problem };
  }

  private async readAndStart(wanted: Inputs, last?: number): Promise<Problem | undefined> {
    const { settings, chosen, owner } = wanted;
    readFraction.value = 0;
    phase.value = "reading";
    let where: Problem["where"] = "data";
    try {
      const testFault = await this.read(wanted);
      where = "settings";
      phase.value = "preparing";
      if (wanted.isAlgorithmUntried) await this.tryAlgorithm(wanted);
      else {
        const started = await this.python.call("run.start", { settings, chosen, last, owner });
        this.begin(wanted, started.summary, started.progress);
      }
      // A bad test file is reported, but does not hold training back.
      return testFault && { where: "test", message: testFault };
    } catch (error) {
      return problemFrom(error, where);
    }
  }

  /** Gives the reason why the test file cannot be used, if there is one. */
  private async read(wanted: Inputs): Promise<Message | undefined> {
    const { options, plan, settings } = wanted;
    await Promise.all([this.give("train", wanted.train), this.give("test", wanted.test)]);
    // An algorithm decides whether the label is read as classes, which one that merely followed must not do.
    const algorithm = wanted.isAlgorithmUntried ? undefined : settings.algorithm?.toString();
    try {
      return await this.python.call("run.read", { options, plan, algorithm }, (done) => (readFraction.value = done));
    } finally {
      // A text that is refused may have a plan too. Only text can be edited, so a file needs none.
      const isText = typeof wanted.train.content === "string";
      lastRead.value = { inputs: wanted, choices: isText ? await this.python.call("table.choices", {}) : undefined };
    }
  }

  private async give(role: "train" | "test", file: Source | undefined): Promise<void> {
    if (this.files[role] === file) return;
    await this.python.call("run.give", { role, source: file });
    this.files[role] = file;
  }

  /** Either way the inputs change, and so are trained on next. */
  private async tryAlgorithm(wanted: Inputs): Promise<void> {
    const algorithm = wanted.settings.algorithm?.toString();
    const suits = await this.python.call("run.suits", { algorithm });
    if (wanted !== inputs.value) return;
    if (!suits) unsuitedAlgorithm.value = algorithm;
    const settings = suits ? wanted.settings : withOption(wanted.settings, "algorithm", undefined);
    amend({ ...withSettings(settings), isAlgorithmUntried: false });
  }

  private begin(wanted: Inputs, summary: RunSummary, first: RunProgress): void {
    const isSameTable = result.value?.inputs.train === wanted.train;
    this.viewsDue = performance.now() + (isSameTable ? VIEWS_MS : NEW_DATA_VIEWS_MS);
    this.running = wanted;
    batch(() => {
      result.value = { ...summary, id: ++lastId, inputs: wanted };
      progress.value = first;
      roundCount.value = first.rounds;
      viewedRun.value = first.done ? lastId : undefined;
    });
  }

  private async advance(last?: number): Promise<void> {
    const running = this.running as Inputs;
    phase.value = "training";
    try {
      const latest = await this.python.call("run.advance", { last });
      batch(() => {
        progress.value = latest;
        // Stop was pressed during this slice, whose rounds are kept too.
        if (phase.value === "stopping" && running === inputs.value && stoppedAt.value !== undefined) {
          amend({ stoppedAt: latest.done ? undefined : latest.rounds });
        }
        if (performance.now() > this.viewsDue) this.showViews();
      });
    } catch (error) {
      this.running = undefined;
      attempt.value = { id: ++lastId, inputs: running, problem: problemFrom(error, "settings") };
    }
  }

  private showViews(): void {
    this.viewsDue = performance.now() + VIEWS_MS;
    batch(() => {
      roundCount.value = roundsSoFar();
      viewedRun.value = result.value?.id;
    });
  }
}

const roundsSoFar = () => progress.value?.rounds ?? 0;

function problemFrom(error: unknown, where: Problem["where"]): Problem | undefined {
  if (!(error instanceof EngineError)) {
    reportError(error);
    return { where, message: withCause("engine.bug", error) };
  }
  // A worker that died is replaced, and the inputs are tried again.
  return error.detail.code === "engine.stopped" ? undefined : { where, message: error.detail };
}

function dropResult(): void {
  batch(() => {
    result.value = progress.value = viewedRun.value = undefined;
    roundCount.value = 0;
  });
}

/** The opening example was trained during the build. */
function showPreview(): void {
  const { train, test, options, settings, chosen } = inputs.value;
  const opening = Object.values(manifest.openings).find(({ text }) => text === train.content);
  const hasChoices = [options, settings, chosen].some((choices) => Object.keys(choices).length > 0);
  if (!opening || test || hasChoices || stoppedAt.value !== undefined) return;
  result.value = { ...opening.summary, id: PREVIEW, inputs: inputs.value };
  progress.value = opening.progress;
  roundCount.value = opening.progress.rounds;
  viewedRun.value = PREVIEW;
}

/** Keep the rounds so far. */
export function stop(): void {
  if (phase.value !== "training" || result.value?.inputs !== inputs.value) return;
  phase.value = "stopping";
  change({ stoppedAt: roundsSoFar(), round: selectedRound.value });
}

export const resume = () => change({ stoppedAt: undefined });

/** Call once the first work is open. From then on a change retrains by itself. */
export async function followWork(): Promise<never> {
  // The first screen may be read, in either language, for as long as Python takes to start.
  const stopPreviewing = inputs.subscribe(showPreview);
  await readyPython();
  stopPreviewing();
  while (true) {
    phase.value = "waiting";
    await new Pipeline(await readyPython()).follow();
  }
}
