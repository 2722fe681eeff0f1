/** Asking the worker for what a panel shows. */
import manifest from "lab:manifest";
import type { Message } from "lab:types";
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { EngineError, readyPython } from "../worker/client";
import type { Python } from "../worker/connection";
import type { ArgumentsOf, CallName, ReplyOf } from "../worker/protocol";
import { workId } from "./current";
import { attempt, type Inputs, PREVIEW, phase, result, viewedRun, viewsOfOtherWork, viewsOverdue } from "./result";
import { dragging } from "./stage";
import { until } from "./until";

export interface View<T> {
  /** The latest reply. It stays while the next is on its way, so it must carry whatever is needed to draw it. */
  value?: T;
  error?: Message;
  /** The piece of work that it is about. */
  workId?: number;
}

/** How many views are waiting for the worker. */
export const viewsPending = signal(0);

/** A live view follows a dragged point too. A calm one, such as a long table, skips rounds while they are scrubbed. */
type Pace = "live" | "usual" | "calm";
const CALM_MS = 200;
const OVERDUE_MS = 400;

const blobNumbers = new WeakMap<Blob, number>();
let blobCount = 0;

/** JSON would write every Blob alike. */
function withNumberedBlobs(_key: string, value: unknown): unknown {
  if (!(value instanceof Blob)) return value;
  if (!blobNumbers.has(value)) blobNumbers.set(value, ++blobCount);
  return blobNumbers.get(value);
}

/** The build's reply to this very call on the opening example, if it made one. */
function builtReply<Name extends CallName>(name: Name, args: ArgumentsOf<Name>): ReplyOf<Name> | undefined {
  const asked = JSON.stringify(args);
  const opening = Object.values(manifest.openings).find(({ text }) => text === result.peek()?.inputs.train.content);
  const built = opening?.replies.find((each) => each.name === name && JSON.stringify(each.arguments) === asked);
  return built?.reply as ReplyOf<Name> | undefined;
}

/** What a view is about: a run, or an attempt at reading. */
type Subject = { peek(): { inputs: Inputs } | undefined };

interface Request<Name extends CallName> {
  name: Name;
  args: ArgumentsOf<Name>;
  version: number;
}

/** Ask again whenever `version` or the arguments change. One request is in flight at a time, so scrubbing never queues. */
function useCall<Name extends CallName>(
  name: Name,
  args: ArgumentsOf<Name> | undefined,
  subject: Subject,
  version: number | undefined,
  restMs = 0,
): View<ReplyOf<Name>> {
  const shown = useRef<View<ReplyOf<Name>>>({});
  const [, redraw] = useState({});
  const requests = useRef<{ next?: Request<Name>; isBusy: boolean; due: number }>({
    isBusy: false,
    due: 0,
  }).current;
  const key = args && version !== undefined ? JSON.stringify([name, version, args], withNumberedBlobs) : undefined;

  if (!args) shown.current = {};
  else if (version === undefined && result.value?.id === PREVIEW) {
    shown.current = { value: builtReply(name, args), workId: result.value.inputs.workId };
  }

  useLayoutEffect(() => {
    if (!args || version === undefined) return;
    requests.next = { name, args, version };
    if (!requests.isBusy) void drain();
    return () => {
      requests.next = undefined;
    };
  }, [key]);

  function show(view: View<ReplyOf<Name>>): void {
    // Replies come in order, so this one is about whatever the worker last reported.
    shown.current = { ...view, workId: subject.peek()?.inputs.workId };
    redraw({});
  }

  async function drain(): Promise<void> {
    requests.isBusy = true;
    viewsPending.value++;
    while (requests.next) {
      const python = await readyPython();
      const rest = requests.due - performance.now();
      if (rest > 0) await new Promise((resume) => setTimeout(resume, rest));
      // The worker is starting another run, and would answer about that one.
      else if (subject === result && phase.peek() === "preparing") await until(() => phase.value !== "preparing");
      else await sendNext(python);
    }
    viewsPending.value--;
    requests.isBusy = false;
  }

  async function sendNext(python: Python): Promise<void> {
    const request = requests.next;
    requests.next = undefined;
    if (!request || (subject === result && request.version !== viewedRun.peek())) return;
    requests.due = performance.now() + restMs;
    try {
      const reply = python.call(request.name, request.args);
      const hasOldReply = subject === result && shown.current.value !== undefined;
      show({ value: await (hasOldReply ? countedIfOverdue(reply) : reply) });
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      // A request that newer inputs overtook may fail for that reason alone.
      if (!requests.next) show({ error: error.detail });
    }
  }

  return shown.current;
}

function countedIfOverdue<T>(reply: Promise<T>): Promise<T> {
  let isCounted = false;
  const timer = setTimeout(() => {
    isCounted = true;
    viewsOverdue.value++;
  }, OVERDUE_MS);
  return reply.finally(() => {
    clearTimeout(timer);
    if (isCounted) viewsOverdue.value--;
  });
}

/** The reply of a call for the current run. Undefined arguments ask for nothing. */
export function useView<Name extends CallName>(
  name: Name,
  args: ArgumentsOf<Name> | undefined,
  pace: Pace = "usual",
): View<ReplyOf<Name>> {
  const id = viewedRun.value;
  const isHeld = id === PREVIEW || (dragging.value && pace !== "live");
  const view = useCall(name, args, result, isHeld ? undefined : id, pace === "calm" ? CALM_MS : 0);
  const run = result.value;
  const isOfOtherWork = run !== undefined && view.workId !== undefined && view.workId !== run.inputs.workId;
  useLayoutEffect(() => {
    if (!isOfOtherWork) return;
    viewsOfOtherWork.value++;
    return () => viewsOfOtherWork.value--;
  }, [isOfOtherWork]);
  return run ? view : {};
}

/**
 * The same for a view of how the files were read, which is wanted even when there is no run. Its controls change the
 * open work, so it never shows another's.
 */
export function useReadingView<Name extends CallName>(
  name: Name,
  args: ArgumentsOf<Name> | undefined,
): View<ReplyOf<Name>> {
  const view = useCall(name, args, attempt, dragging.value ? undefined : attempt.value?.id);
  return view.workId === workId.value ? view : {};
}
