/** No two tabs make the same key, and a later key sorts after an earlier one. */
export const newKey = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

const blobKeys = new WeakMap<Blob, string>();

/** The key under which this content is stored: the one that it came back with, or else a new one. */
export function keyOf(content: Blob, known?: string): string {
  const key = blobKeys.get(content) ?? known ?? newKey();
  blobKeys.set(content, key);
  return key;
}
