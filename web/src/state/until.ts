import { effect } from "@preact/signals";

/** Settles with the first truthy value of `find`, which is asked again whenever a signal that it read changes. */
export function until<T>(find: () => T | false | undefined): Promise<T> {
  return new Promise((resolve) => {
    effect(function () {
      const found = find();
      if (!found) return;
      this.dispose();
      resolve(found);
    });
  });
}
