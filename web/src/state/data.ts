/** Changes of the training data, each of which can be undone. */
import manifest from "lab:manifest";
import type { OptionValues, Source } from "lab:types";
import { batch, computed, signal } from "@preact/signals";
import {
  chosen,
  followTraining,
  isGenerated,
  lentSettings,
  lessonId,
  readOptions,
  selectedRound,
  settings,
  source,
  testSource,
} from "./inputs";

export interface Data {
  source: Source;
  testSource?: Source;
  readOptions?: OptionValues;
  settings?: OptionValues;
  lentSettings?: OptionValues;
  chosen?: Record<string, unknown>;
  lesson?: string;
  isGenerated?: boolean;
}

const MOST_UNDOS = 200;
const past = signal<Data[]>([]);
const future = signal<Data[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

let isTyping = false;

function current(): Data {
  return {
    source: source.value,
    testSource: testSource.value,
    readOptions: readOptions.value,
    settings: settings.value,
    lentSettings: lentSettings.value,
    chosen: chosen.value,
    lesson: lessonId.value,
    isGenerated: isGenerated.value,
  };
}

function apply(data: Data): void {
  batch(() => {
    source.value = data.source;
    testSource.value = data.testSource;
    readOptions.value = data.readOptions ?? {};
    settings.value = data.settings ?? {};
    lentSettings.value = data.lentSettings ?? {};
    chosen.value = data.chosen ?? {};
    lessonId.value = data.lesson ?? "";
    isGenerated.value = data.isGenerated ?? false;
    selectedRound.value = undefined;
  });
}

/** Make the present data the next thing that `undo` returns to. */
export function remember(): void {
  past.value = [...past.value, current()].slice(-MOST_UNDOS);
  future.value = [];
  isTyping = false;
}

/** Start afresh from a lesson, a generator or a practice problem. What is left out takes its default. */
export function replaceData(data: Data): void {
  remember();
  apply({ ...data, lentSettings: data.settings });
}

/** Load the user's own table, keeping the settings and the test file that they chose themselves. */
function loadOwn(table: Source): void {
  const own = Object.entries(settings.value).filter(([name, value]) => lentSettings.value[name] !== value);
  const test = testSource.value?.name ? testSource.value : undefined;
  apply({ source: table, testSource: test, settings: Object.fromEntries(own) });
}

export function loadFile(file: Source): void {
  remember();
  loadOwn(file);
}

/** Change some rows of the same table, keeping how it is read. Call `remember` first if it should be undoable. */
export function editRows(text: string): void {
  batch(() => {
    source.value = { name: "", content: text };
    if (Object.keys(chosen.value).length) chosen.value = {};
  });
}

/** Text typed or pasted into the box. It is the same table for as long as its first line stays. */
export function typeText(text: string): void {
  const { content } = source.value;
  if (text === content) return;
  // A run of keystrokes is undone as one; a paste or a deleted selection, on its own.
  const isKeystroke = typeof content === "string" && Math.abs(text.length - content.length) === 1;
  if (!isTyping || !isKeystroke) remember();
  isTyping = isKeystroke;
  const firstLine = (of: string) => of.split("\n", 1)[0];
  if (typeof content === "string" && firstLine(content) === firstLine(text)) editRows(text);
  else loadOwn({ name: "", content: text });
  followTraining();
}

function travel(from: typeof past, to: typeof past): void {
  const data = from.value.at(-1);
  if (!data) return;
  batch(() => {
    to.value = [...to.value, current()];
    from.value = from.value.slice(0, -1);
    apply(data);
  });
  isTyping = false;
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** A copy of the file's bytes, since the file on disk may change or vanish before the worker reads it again. */
export async function sourceFrom(file: File): Promise<Source> {
  // A table this large is refused without being read.
  if (file.size > manifest.largest_file.bytes) return { name: file.name, content: file };
  return { name: file.name, content: await new Response(file.stream()).blob() };
}
