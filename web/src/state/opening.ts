/** How a new piece of work begins, and the little that it takes from the one before. */
import manifest from "lab:manifest";
import type { Lesson, Source } from "lab:types";
import { change, type Gesture, openWork, work } from "./current";
import { result } from "./result";
import { type Fields, fieldsOf, newWork, RECOMMENDED, settingsOf, type Work } from "./work";
import { tabsOf, workspace } from "./workspace";

/** A table that must be chosen again counts. */
export function hasTable({ source: { content }, missingFiles }: Work): boolean {
  return typeof content !== "string" || /\S/.test(content) || "source" in missingFiles;
}

/** A new piece, shown the way the open one is. */
function nextWork(fields: Partial<Fields>): Work {
  const before = work.peek();
  // Whoever changes the table under their program wants to run it there. Elsewhere it would come along unseen.
  const code = before.tab === "code" ? before.code : undefined;
  return newWork({ ...fieldsOf(before, ({ follows }) => follows), notation: before.ownNotation, code, ...fields });
}

/** With its columns and classes named in that language. */
export const tableOf = (lesson: Lesson, language: string) => lesson.translated_data[language] ?? lesson.data;

/** What a lesson sets. "Start again" sets it once more. */
export function lessonInputs(lesson: Lesson): Partial<Fields> {
  const source = { name: "", content: tableOf(lesson, work.peek().language) };
  return { source, readOptions: lesson.options, settings: lesson.settings, analyseSettings: undefined };
}

/** In Learn, a lesson opens on the tab or the plot that makes its point. Whoever is reading the working stays there. */
function viewOf({ plot }: Lesson): Partial<Fields> {
  const ownTab = tabsOf("learn").find((name) => name === plot);
  if (workspace.peek() !== "learn") return {};
  if (ownTab) return { tab: ownTab };
  if (plot) return { tab: "rounds", detail: plot };
  return { tab: work.peek().tab === "steps" ? "steps" : "rounds", detail: "" };
}

export function lessonWork(lesson: Lesson): Work {
  const notation = lesson.notation ?? work.peek().ownNotation;
  return nextWork({
    ...lessonInputs(lesson),
    origin: "lesson",
    lesson: lesson.id,
    notation,
    ...viewOf(lesson),
    isIntroduction: lesson === manifest.lessons[0],
    isUntouched: true,
  });
}

export const openingWork = () => lessonWork(manifest.lessons[0]);
/** What an embed, or a link from release 1.0.0, shows if it names no table. */
export const DEFAULT_EXAMPLE = manifest.lessons.find(({ id }) => id === "li-hang-8-1") as Lesson;

/** The settings that the user set by hand and that are still in force. They follow within their workspace. */
function followingSettings(): Partial<Fields> {
  const { ownSettings } = work.peek();
  const settings = settingsOf(work.peek());
  const own = Object.fromEntries(Object.entries(ownSettings).filter(([name, value]) => settings[name] === value));
  const [ofLearn, ofAnalyse] = workspace.peek() === "analyse" ? [{}, own] : [own, {}];
  return {
    settings: ofLearn,
    analyseSettings: { ...ofAnalyse, ...RECOMMENDED },
    ownSettings: own,
    isAlgorithmUntried: "algorithm" in own,
  };
}

/** A test file that was chosen before its training file waits for it, where there was no table of the user's to test. */
function waitingTestFile(): Source | undefined {
  const open = work.peek();
  const { id, origin, testSource } = open;
  const run = result.peek();
  const isInUse = run?.inputs.workId === id && run.inputs.test === testSource && run.test_origin === "file";
  return (origin === "lesson" || !hasTable(open)) && !isInUse ? testSource : undefined;
}

/** The user's own table, pasted or from a file. */
export function openOwn(source: Source, gesture?: Gesture): void {
  const fields = { name: source.name, source, testSource: waitingTestFile() };
  openWork(nextWork({ ...fields, ...followingSettings(), origin: "own" }), gesture);
}

export function openGenerated(name: string, content: string): void {
  openWork(nextWork({ name, source: { name: "", content }, ...followingSettings(), origin: "generated" }));
}

/** It is to be worked by hand, so it has the textbook's settings. */
export function openProblem(name: string, content: string): void {
  openWork(nextWork({ name, source: { name: "", content }, origin: "generated" }));
}

/** Put back a file that did not outlast its tab. All that was chosen about it still holds, so nothing is reset. */
export function restoreFile(field: string, file: Source): void {
  const before = work.peek();
  const { [field]: _, ...missingFiles } = before.missingFiles;
  change({ ...fieldsOf(before), missingFiles, [field]: file });
}
