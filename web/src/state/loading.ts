/** What the page is waiting for, other than Python: a file from the disk, a link, or more of its own code. */
import { signal } from "@preact/signals";

export const loadsPending = signal(0);

export async function whileLoading<T>(load: () => Promise<T>): Promise<T> {
  // Peeked, so that a component which starts a load does not come to depend on the count.
  loadsPending.value = loadsPending.peek() + 1;
  try {
    return await load();
  } finally {
    loadsPending.value--;
  }
}
