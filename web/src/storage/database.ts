/** The records of My work, in IndexedDB. Long pasted text lies apart from them, so that it is written only once. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { keyOf } from "./keys";
import type { WorkRecord } from "./records";

interface Stores extends DBSchema {
  records: { key: string; value: WorkRecord };
  blobs: { key: string; value: Blob };
}

const BOTH = ["records", "blobs"] as const;

let connection: Promise<IDBPDatabase<Stores>> | undefined;

async function connect(): Promise<IDBPDatabase<Stores>> {
  return openDB<Stores>("adaboost-lab", 1, {
    upgrade(database) {
      database.createObjectStore("records", { keyPath: "revision" });
      database.createObjectStore("blobs");
    },
    // The user cleared the site's data, or a later version of the page wants the database.
    terminated: disconnect,
    blocking: disconnect,
  });
}

function disconnect(): void {
  void connection?.then((database) => database.close());
  connection = undefined;
}

function database(): Promise<IDBPDatabase<Stores>> {
  connection ??= connect();
  return connection;
}

export const allRecords = async () => (await database()).getAll("records");
export const storedBlob = async (key: string) => (await database()).get("blobs", key);

/** Put the record, if there is one, in place of these revisions. It reads nothing, so it can end after its page has. */
export async function replace(revisions: string[], record?: WorkRecord, blobs: Blob[] = []): Promise<void> {
  const transaction = (await database()).transaction(BOTH, "readwrite");
  const records = transaction.objectStore("records");
  const requests = [
    ...revisions.map((revision) => records.delete(revision)),
    ...blobs.map((blob) => transaction.objectStore("blobs").put(blob, keyOf(blob))),
    record && records.put(record),
  ];
  transaction.commit();
  await Promise.all([transaction.done, ...requests]);
}

export async function dropUnusedBlobs(): Promise<void> {
  const transaction = (await database()).transaction(BOTH, "readwrite");
  const blobs = transaction.objectStore("blobs");
  const [records, keys] = await Promise.all([transaction.objectStore("records").getAll(), blobs.getAllKeys()]);
  const used = new Set(records.flatMap(({ files }) => files.map(({ key }) => key)));
  const unused = keys.filter((key) => !used.has(key));
  await Promise.all([transaction.done, ...unused.map((key) => blobs.delete(key))]);
}

export async function clearDatabase(): Promise<void> {
  const transaction = (await database()).transaction(BOTH, "readwrite");
  await Promise.all([transaction.done, ...BOTH.map((store) => transaction.objectStore(store).clear())]);
}
