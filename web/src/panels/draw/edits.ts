/** Sends edits to Python one at a time, and puts the text that comes back in place of the data. */
import type { Edit, Message } from "lab:types";
import { batch, computed, effect, signal } from "@preact/signals";
import { frozenExtent, plottedColumns } from "../../plots/plane";
import { editRows, remember } from "../../state/data";
import { lessonId, readOptions, source } from "../../state/inputs";
import { activity } from "../../state/result";
import { dragging } from "../../state/stage";
import { viewsPending } from "../../state/view";
import { callEngine, EngineError } from "../../worker/client";

/** One press, tap or drag, which Undo takes back as a whole. */
export interface Gesture {
  isRemembered?: boolean;
}

export const isEditing = signal(false);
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
    const { text, options } = await callEngine("editing.apply", { edit });
    refusal.value = undefined;
    if (source.value !== before || text === before.content) return;
    if (!gesture.isRemembered) remember();
    gesture.isRemembered = true;
    isOwnChange = true;
    batch(() => {
      if (Object.keys(options).length) readOptions.value = { ...readOptions.value, ...options };
      editRows(text);
    });
    isOwnChange = false;
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    refusal.value = error.detail;
  }
}

// The one pending view that is allowed for is this queue itself.
const isQuiet = computed(() => activity.value !== "reading" && viewsPending.value <= 1);

async function pictureDrawn(): Promise<void> {
  // Rendering, which asks for a new picture or takes one in, happens just after the signals change.
  do {
    await quiet();
    await new Promise((resolve) => setTimeout(resolve));
  } while (!isQuiet.value);
}

function quiet(): Promise<void> {
  return new Promise((resolve) => {
    effect(function () {
      if (isQuiet.value) resolve(this.dispose());
    });
  });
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

// A stray tap must not change the next lesson's data.
lessonId.subscribe((id) => {
  if (id) isEditing.value = false;
});
