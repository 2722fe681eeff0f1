/** The register of everything the user owns, from which links, work files and reloads are made. */
import { batch, type Signal, signal } from "@preact/signals";

export type Snapshot = Record<string, unknown>;
export type Guard = (value: unknown) => boolean;

const register = new Map<string, { state: Signal<unknown>; initial: unknown; accepts: Guard }>();
const unshared = new Set<string>();

/** Declare an input. Its name is stored in links, and `accepts` checks what comes back from one. */
export function input<T>(name: string, initial: T, accepts: Guard): Signal<T> {
  const state = signal(initial);
  register.set(name, { state, initial, accepts });
  return state;
}

/** An input that outlasts a reload, but that links and work files leave out. */
export function privateInput<T>(name: string, initial: T, accepts: Guard): Signal<T> {
  unshared.add(name);
  return input(name, initial, accepts);
}

/** Every input by name: plain JSON, except that a file's content is a Blob. Tracks them all inside an effect. */
export function snapshot(): Snapshot {
  return Object.fromEntries([...register].map(([name, { state }]) => [name, state.value]));
}

export function sharedSnapshot(): Snapshot {
  return Object.fromEntries(Object.entries(snapshot()).filter(([name]) => !unshared.has(name)));
}

/** Set the inputs, and shared ones that are left out to their first value. If any is unfit, change nothing. */
export function restore(values: Snapshot): boolean {
  const entries = [...register];
  if (entries.some(([name, { accepts }]) => values[name] !== undefined && !accepts(values[name]))) return false;
  batch(() => {
    for (const [name, { state, initial }] of entries) {
      state.value = values[name] ?? (unshared.has(name) ? state.peek() : initial);
    }
  });
  return true;
}

export const isText = (value: unknown): value is string => typeof value === "string";
export const isSwitch: Guard = (value) => typeof value === "boolean";
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const oneOf =
  (choices: readonly unknown[]): Guard =>
  (value) =>
    choices.includes(value);
export const isWhole =
  (low: number, high = Number.MAX_SAFE_INTEGER): Guard =>
  (value) =>
    Number.isInteger(value) && (value as number) >= low && (value as number) <= high;
export const recordOf =
  (accepts: Guard): Guard =>
  (value) =>
    isObject(value) && Object.values(value).every(accepts);
