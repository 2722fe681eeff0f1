/** The user's own work, kept at hand however many lessons and generated tables follow it. */
import { batch, computed } from "@preact/signals";
import { remember } from "../../state/data";
import { isObject, privateInput, restore, type Snapshot, sharedSnapshot } from "../../state/input";
import { isGenerated, isSource, language, lessonId, source } from "../../state/inputs";

// A file outlasts a reload only as an input of its own.
const table = privateInput<unknown>("asideSource", undefined, isSource);
const testTable = privateInput<unknown>("asideTestSource", undefined, isSource);
const others = privateInput<Snapshot>("aside", {}, isObject);

export const hasAside = computed(() => table.value !== undefined);

function keep({ source, testSource, ...rest }: Snapshot): void {
  table.value = source;
  testTable.value = testSource;
  others.value = rest;
}

/** Keep the present work if the user brought its table. Changed work is kept too, but never in place of that. */
export function setAside(isChanged: boolean): void {
  const isOwn = !lessonId.value && !isGenerated.value && source.value.content !== "";
  if (isOwn || (isChanged && !hasAside.value)) keep(sharedSnapshot());
}

export function returnToOwn(): void {
  batch(() => {
    remember();
    restore({ ...others.value, source: table.value, testSource: testTable.value, language: language.value });
    keep({});
  });
}
