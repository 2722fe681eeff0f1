/** What the page is waiting for, other than runs and views: a file, a link, its own code, or what a button asked for. */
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
