/** The one format of work files and links, described in docs/hosting.md. */
import { isObject, isText, isWhole, type Snapshot } from "../state/input";
import { fromBase64Url, gunzip, gzip, toBase64Url } from "./bytes";

export const VERSION = 1;
export const WORK_EXTENSION = ".adaboost";
const SIGNATURE = "adaboost-lab work";
const FIRST_LINE = new RegExp(`^${SIGNATURE} (\\d+) (\\d+)\\n`);
// Some browsers and mail programs cut addresses at 64 kB.
const LINK_CHARACTERS = 60_000;
const LINK_BYTES = 5e6;
const FILE_BYTES = 1e9;

export type Refusal = "damaged" | "oversized" | "newer";

export function isFile(value: unknown): value is { name: string; content: Blob } {
  return isObject(value) && value.content instanceof Blob;
}

function laidOut(values: Snapshot): Blob {
  const inputs = Object.fromEntries(Object.entries(values).filter(([, value]) => !isFile(value)));
  const attached = Object.entries(values).flatMap(([input, value]) => (isFile(value) ? [{ input, ...value }] : []));
  const files = attached.map(({ input, name, content }) => ({ input, name, size: content.size }));
  const header = new Blob([JSON.stringify({ inputs, files })]);
  return new Blob([`${SIGNATURE} ${VERSION} ${header.size}\n`, header, ...attached.map((file) => file.content)]);
}

async function read(packed: Blob, limit: number): Promise<Snapshot | Refusal> {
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
  return offset === whole.size && isObject(inputs) ? inputs : "damaged";
}

export const toWorkFile = (values: Snapshot) => gzip(laidOut(values));
export const fromWorkFile = (file: Blob) => read(file, FILE_BYTES).catch(() => "damaged" as const);

/** Undefined when the work is too large for a link. */
export async function toFragment(values: Snapshot): Promise<string | undefined> {
  const whole = laidOut(values);
  if (whole.size > LINK_BYTES) return undefined;
  const fragment = `#v${VERSION}=${await toBase64Url(await gzip(whole))}`;
  return fragment.length > LINK_CHARACTERS ? undefined : fragment;
}

export async function fromFragment(fragment: string): Promise<Snapshot | Refusal> {
  const [, version, text = ""] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (Number(version) > VERSION) return "newer";
  if (fragment.length > LINK_CHARACTERS) return "oversized";
  try {
    return await read(fromBase64Url(text), LINK_BYTES);
  } catch {
    return "damaged";
  }
}
