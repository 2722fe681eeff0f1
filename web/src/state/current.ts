/** The open piece of work, the ways to change it, and Undo. */
import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { changed, differences, FIELDS, type Fields, fieldsOf, inTab, newWork, type Work } from "./work";

const MOST_UNDOS = 200;

const present = signal(newWork({ isUntouched: true }));
const past = signal<Work[]>([]);
const future = signal<Work[]>([]);
/** What the latest step of Undo was part of. */
let lastGesture: Gesture | undefined;

/** Changes in a row with the same gesture, such as the keystrokes in one box or the moves of one drag, are one step. */
export type Gesture = string | object;

export const work: ReadonlySignal<Work> = present;
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** One field of the open work. It notifies only when that field changes. */
export function part<Name extends keyof Work>(name: Name): ReadonlySignal<Work[Name]> {
  return computed(() => present.value[name]);
}

export const workId = part("id");

/** State that is not worth keeping, but must not pass from one piece of work to the next. */
export function untilOtherWork<T>(initial: T): Signal<T> {
  const state = signal(initial);
  workId.subscribe(() => (state.value = initial));
  return state;
}

function takeStep(next: Work, gesture?: Gesture): void {
  batch(() => {
    if (gesture === undefined || gesture !== lastGesture)
      past.value = [...past.peek(), present.peek()].slice(-MOST_UNDOS);
    future.value = [];
    present.value = next;
  });
  lastGesture = gesture;
}

/** What the user does to the open work. */
export function change(changes: Partial<Fields>, gesture?: Gesture): void {
  const before = present.peek();
  const names = differences(before, changes);
  if (names.some((name) => !FIELDS[name].isView))
    takeStep(changed(before, { isUntouched: false, ...changes }), gesture);
  else if (names.length) present.value = changed(before, changes);
}

/** What the page itself puts right. It is no step of Undo, and resets nothing. */
export function amend(changes: Partial<Fields>): void {
  present.value = { ...present.peek(), ...changes };
}

export function openWork(next: Work, gesture?: Gesture): void {
  lastGesture = undefined;
  takeStep(next, gesture);
}

/** Open the work with nothing to undo. */
export function beginWith(first: Work): void {
  batch(() => {
    present.value = first;
    past.value = future.value = [];
  });
}

/** Typing that follows is a step of its own. */
export function endTyping(): void {
  if (typeof lastGesture === "string") lastGesture = undefined;
}

function travel(from: Signal<Work[]>, to: Signal<Work[]>): void {
  const target = from.peek().at(-1);
  if (!target) return;
  const now = present.peek();
  // The user stays where they are looking, as far as that makes sense in the other work.
  const kept = fieldsOf(now, ({ isView, follows }) => (target.id === now.id ? isView : follows));
  batch(() => {
    to.value = [...to.peek(), now];
    from.value = from.peek().slice(0, -1);
    present.value = { ...inTab(target, now.tab), ...kept };
  });
  lastGesture = undefined;
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Replace each of a piece's states that Undo and Redo can reach, or with undefined drop it. */
export function rewriteHistory(id: number, rewrite: (state: Work) => Work | undefined): void {
  for (const states of [past, future]) {
    states.value = states.peek().flatMap((state) => (state.id === id ? (rewrite(state) ?? []) : state));
  }
}
