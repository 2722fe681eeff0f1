/** The one format of work files and links, described in docs/hosting.md. */
import type { Source } from "lab:types";
import { isObject, isText, isWhole } from "../state/guards";
import { checked, type Fields, fieldsOf, withoutFiles } from "../state/work";
import { fromBase64Url, gunzip, gzip, toBase64Url } from "./bytes";
import { fromVersion1 } from "./version1";

const VERSION = 2;
export const WORK_EXTENSION = ".adaboost";
const SIGNATURE = "adaboost-lab work";
const FIRST_LINE = new RegExp(`^${SIGNATURE} (\\d+) (\\d+)\\n`);
// Some browsers and mail programs cut addresses at 64 kB.
const LINK_CHARACTERS = 60_000;
const LINK_BYTES = 5e6;
const FILE_BYTES = 1e9;

type Refusal = "damaged" | "oversized" | "newer";

export const isWorkFile = ({ name }: Source) => name.endsWith(WORK_EXTENSION);

function laidOut(fields: Partial<Fields>): Blob {
  const { values: inputs, files: attached } = withoutFiles(fields);
  const files = attached.map(({ field, name, content }) => ({ input: field, name, size: content.size }));
  const header = new Blob([JSON.stringify({ inputs, files })]);
  return new Blob([`${SIGNATURE} ${VERSION} ${header.size}\n`, header, ...attached.map((file) => file.content)]);
}

async function read(packed: Blob, limit: number): Promise<Partial<Fields> | Refusal> {
  const whole = await gunzip(packed, limit);
  if (!whole) return "oversized";
  const [line, version, headerSize] = FIRST_LINE.exec(await whole.slice(0, 64).text()) ?? [];
  if (!line) return "damaged";
  if (Number(version) > VERSION) return "newer";
  let offset = line.length + Number(headerSize);
  const { inputs, files } = JSON.parse(await whole.slice(line.length, offset).text());
  for (const { input, name, size } of files) {
    if (!isText(input) || !isWhole(0)(size)) return "damaged";
    inputs[input] = { name, content: whole.slice(offset, offset + size) };
    offset += size;
  }
  if (offset !== whole.size || !isObject(inputs)) return "damaged";
  const { fields, allFit } = checked(version === "1" ? fromVersion1(inputs) : inputs);
  return allFit ? fieldsOf(fields, ({ isPrivate }) => !isPrivate) : "damaged";
}

export const toWorkFile = (fields: Partial<Fields>) => gzip(laidOut(fields));
export const fromWorkFile = (file: Blob) => read(file, FILE_BYTES).catch(() => "damaged" as const);

/** Undefined when the work is too large for a link. */
export async function toFragment(fields: Partial<Fields>): Promise<string | undefined> {
  const whole = laidOut(fields);
  if (whole.size > LINK_BYTES) return undefined;
  const fragment = `#v${VERSION}=${await toBase64Url(await gzip(whole))}`;
  return fragment.length > LINK_CHARACTERS ? undefined : fragment;
}

export async function fromFragment(fragment: string): Promise<Partial<Fields> | Refusal> {
  // A sentence's full stop or bracket may have been copied with the link.
  const [whole = "", version, text = ""] = /^#v(\d+)=([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > VERSION) return "newer";
  if (whole.length > LINK_CHARACTERS) return "oversized";
  try {
    return await read(fromBase64Url(text), LINK_BYTES);
  } catch {
    return "damaged";
  }
}
