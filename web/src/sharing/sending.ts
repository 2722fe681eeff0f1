/** What a link or a work file holds of the open work. */
import type { Message, Source } from "lab:types";
import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { work } from "../state/current";
import { testSource } from "../state/inputs";
import { carried, isRead, lastRead } from "../state/plan";
import { problem } from "../state/result";
import { until } from "../state/until";
import { type Fields, fieldsOf, type Work } from "../state/work";
import { download } from "../ui/download";
import { callEngine, EngineError, engineState } from "../worker/client";
import { fromBase64Url } from "./bytes";
import { toFragment, toWorkFile, WORK_EXTENSION } from "./format";

/** Nobody expects a test file that is not being used to be sent. */
export const sharedTest = computed(() => (problem.value?.where === "test" ? undefined : testSource.value));

/** How a zip archive and an Excel 97 file begin. Only Python can look inside, and any other file need not wait for it. */
const WORKBOOK_STARTS = [0x504b0304, 0xd0cf11e0];

async function mayBeWorkbook({ content }: Source): Promise<boolean> {
  if (typeof content === "string" || content.size < 4) return false;
  return WORKBOOK_STARTS.includes(new DataView(await content.slice(0, 4).arrayBuffer()).getUint32(0));
}

/** The plan from before an edit holds the names and lines that the user has since taken out. */
async function withPresentPlan(): Promise<Work> {
  await until(() => !work.value.plan || isRead.value || engineState.value.phase === "failed");
  const open = work.peek();
  const hasPresentPlan = open.plan && isRead.peek() && lastRead.peek()?.choices;
  return hasPresentPlan ? { ...open, ...carried.peek() } : { ...open, plan: "" };
}

async function sharedFields(): Promise<Partial<Fields>> {
  const open = { ...(await withPresentPlan()), testSource: sharedTest.peek() };
  const shared = fieldsOf(open, ({ isPrivate }) => !isPrivate);
  for (const [field, option] of [
    ["source", "sheet"],
    ["testSource", "test_sheet"],
  ] as const) {
    const file = open[field];
    if (!file || !(await mayBeWorkbook(file))) continue;
    const sheet = open.readOptions[option]?.toString();
    const copy = await callEngine("sharing.sheet_in_use", { file, sheet, is_test: field === "testSource" });
    if (copy) shared[field] = { name: file.name, content: fromBase64Url(copy) };
  }
  // Each workbook now has one sheet, and needs no option to name it.
  const { sheet, test_sheet, ...readOptions } = open.readOptions;
  return { ...shared, readOptions };
}

export const makeFragment = async () => toFragment(await sharedFields());

export async function saveWorkFile(): Promise<void> {
  const { name, source } = work.peek();
  const stem = (name || source.name).replace(/\.\w{1,8}$/, "") || "work";
  const file = await toWorkFile(await sharedFields());
  download(stem + WORK_EXTENSION, new Blob([file], { type: "application/octet-stream" }));
}

export type Link =
  { state: "making" | "too-large" } | { state: "made"; fragment: string } | { state: "refused"; why: Message };

/** The link to the open work as it is now. */
export function useLink(): Link {
  const subject = [work.value, sharedTest.value];
  const [made, setMade] = useState<{ subject: unknown[]; link: Link }>();
  useEffect(() => {
    let isLatest = true;
    const show = (link: Link) => isLatest && setMade({ subject, link });
    makeFragment().then(
      (fragment) => show(fragment ? { state: "made", fragment } : { state: "too-large" }),
      (error) => (error instanceof EngineError ? show({ state: "refused", why: error.detail }) : reportError(error)),
    );
    return () => (isLatest = false);
  }, subject);
  return made?.subject.every((each, index) => each === subject[index]) ? made.link : { state: "making" };
}
