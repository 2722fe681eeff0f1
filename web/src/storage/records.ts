/** A piece of work as it is stored: plain JSON, which only names its files. */
import { checked, fieldsOf, newWork, type Work, withoutFiles } from "../state/work";
import { storedBlob } from "./database";
import { keyOf, newKey } from "./keys";
import { keptUpload } from "./uploads";

export interface WorkRecord {
  /** New for each change, so that no tab ever writes over a record of another's. */
  revision: string;
  changedAt: number;
  values: Record<string, unknown>;
  /** `nameOnDisk` marks an upload. */
  files: { field: string; name: string; key: string; nameOnDisk?: string }[];
}

export function recordOf(work: Work): WorkRecord {
  const { values, files } = withoutFiles(fieldsOf(work));
  return {
    revision: newKey(),
    changedAt: Date.now(),
    values,
    files: files.map(({ field, name, content }) => {
      const nameOnDisk = content instanceof File ? content.name : undefined;
      return { field, name, key: keyOf(content), nameOnDisk };
    }),
  };
}

/** The work without its files. After an update, a value that is no longer understood is dropped alone. */
export const outlineOf = (record: WorkRecord) => newWork(checked(record.values).fields);

/** The whole work, with each file that is no longer kept named in `missingFiles`. */
export async function workOf(record: WorkRecord): Promise<Work> {
  const values = { ...record.values };
  const missingFiles = { ...outlineOf(record).missingFiles };
  for (const { field, name, key, nameOnDisk } of record.files) {
    const finding = nameOnDisk === undefined ? storedBlob(key) : keptUpload(key, nameOnDisk);
    const content = await finding.catch(() => undefined);
    if (content) {
      keyOf(content, key);
      values[field] = { name, content };
    } else missingFiles[field] = nameOnDisk ?? name;
  }
  return newWork(checked({ ...values, missingFiles }).fields);
}
