/** Work from release 1.0.0, in today's fields. */
import { isObject, isText } from "../state/guards";
import { DEFAULT_EXAMPLE } from "../state/opening";
import { tabStore } from "../storage/tabStore";
import { asUpload } from "../storage/uploads";
import { fromBase64Url, gunzip } from "./bytes";

type Values = Record<string, unknown>;

const LARGEST_KEPT_FILE = 5 * 2 ** 20;

/** Most fields kept their names. A table that is left out was the opening example. */
export function fromVersion1(inputs: Values): Values {
  const opening = { source: { name: "", content: DEFAULT_EXAMPLE.data }, lesson: DEFAULT_EXAMPLE.id };
  // The classic preset is what that release did with the settings that were left open.
  const settings = { ...(isObject(inputs.settings) ? inputs.settings : {}), preset: "classic" };
  const threshold = thresholdFrom(inputs.threshold);
  return { ...(inputs.source === undefined ? opening : {}), ...inputs, settings, threshold };
}

/** Its `task` was the JSON of the label, the classes, and the table's size. */
function thresholdFrom(old: unknown): unknown {
  if (!isObject(old) || !isText(old.task)) return old;
  const [label, [, positive]] = JSON.parse(old.task);
  return { at: old.at, label, positive };
}

/** What a tab held when it was updated: any work that was set aside, then the open work. It is removed from there. */
export async function version1Session(): Promise<Values[]> {
  const prefix = `${location.pathname}${location.search}  `;
  const inputs: Values = {};
  const missingFiles: Values = {};
  for (const key of tabStore.keys(prefix)) {
    const { value, name, gzipped } = JSON.parse(tabStore.get(key) ?? "{}");
    tabStore.remove(key);
    const input = key.slice(prefix.length);
    const content = gzipped && (await gunzip(fromBase64Url(gzipped), LARGEST_KEPT_FILE));
    if (content) inputs[input] = { name, content: name ? await asUpload(content, name) : content };
    else if (isText(name)) missingFiles[input] = name;
    else inputs[input] = value;
  }
  if (!Object.keys({ ...inputs, ...missingFiles }).length) return [];
  if ("source" in missingFiles) inputs.source = { name: "", content: "" };
  const open = { ...fromVersion1(inputs), missingFiles, origin: inputs.lesson === "" ? "own" : "lesson" };
  const { aside, asideSource: source, asideTestSource: testSource } = inputs;
  return source && isObject(aside)
    ? [{ ...fromVersion1({ ...aside, source, testSource }), origin: "own" }, open]
    : [open];
}
