/** Sends edits to Python one at a time, and puts the text that comes back in place of the data. */
import type { Edit, Message } from "lab:types";
import { computed, effect, signal } from "@preact/signals";
import { frozenExtent, plottedColumns } from "../../plots/plane";
import { change, type Gesture, untilOtherWork } from "../../state/current";
import { selectedRound, source } from "../../state/inputs";
import { phase } from "../../state/result";
import { dragging } from "../../state/stage";
import { until } from "../../state/until";
import { viewsPending } from "../../state/view";
import { callEngine, EngineError } from "../../worker/client";

/** A stray tap must not change the next piece of work. */
export const isEditing = untilOtherWork(false);
/** What a tap does: erase, or else add a point of this class. */
export const tool = signal<number | "erase">(1);
/** The label of a new point, when the label is a quantity that no axis shows. */
export const brushValue = signal(0);
export const refusal = signal<Message | undefined>(undefined);

// Each edit is made only when its turn comes, from the picture that the edits before it have left.
const waiting: { gesture: Gesture; make: () => Edit | undefined }[] = [];
let isSending = false;
let isOwnChange = false;

/** Queue an edit. It replaces one of the same gesture that has not yet been sent. */
export function request(gesture: Gesture, make: () => Edit | undefined): void {
  if (waiting.at(-1)?.gesture === gesture) waiting.pop();
  waiting.push({ gesture, make });
  if (!isSending) void send();
}

async function send(): Promise<void> {
  isSending = true;
  viewsPending.value++;
  try {
    while (waiting.length) {
      await pictureDrawn();
      const next = waiting.shift();
      const edit = next?.make();
      if (next && edit) await apply(edit, next.gesture);
    }
  } finally {
    isSending = false;
    viewsPending.value--;
  }
}

async function apply(edit: Edit, gesture: Gesture): Promise<void> {
  const before = source.value;
  try {
    const { text, options, plan } = await callEngine("editing.apply", { edit });
    refusal.value = undefined;
    if (source.value !== before || text === before.content) return;
    isOwnChange = true;
    change({ source: { name: "", content: text }, readOptions: options, plan, round: selectedRound.value }, gesture);
    isOwnChange = false;
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    refusal.value = error.detail;
  }
}

// The one pending view that is allowed for is this queue itself.
const isQuiet = computed(() => ["training", "idle"].includes(phase.value) && viewsPending.value <= 1);

async function pictureDrawn(): Promise<void> {
  // Rendering, which asks for a new picture or takes one in, happens just after the signals change.
  do {
    await until(() => isQuiet.value);
    await new Promise((resolve) => setTimeout(resolve));
  } while (!isQuiet.value);
}

// The axes hold still from the first edit until the data changes by some other means.
effect(() => {
  void [source.value, plottedColumns.value, isEditing.value];
  if (isOwnChange) return;
  frozenExtent.value = undefined;
  dragging.value = false;
  refusal.value = undefined;
});

source.subscribe(() => {
  if (!isOwnChange) waiting.length = 0;
});
