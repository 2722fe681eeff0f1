/** This page's part of sessionStorage, which may be full, or barred as it often is in another site's frame. */
const PREFIX = "adaboost-lab ";

function orElse<T>(fallback: T, use: () => T): T {
  try {
    return use();
  } catch {
    return fallback;
  }
}

export const tabStore = {
  get: (key: string) => orElse(undefined, () => sessionStorage.getItem(PREFIX + key) ?? undefined),
  remove: (key: string) => orElse(undefined, () => sessionStorage.removeItem(PREFIX + key)),

  /** False if it was refused. */
  set: (key: string, text: string) =>
    orElse(false, () => {
      sessionStorage.setItem(PREFIX + key, text);
      return true;
    }),

  keys: (start: string) =>
    orElse([], () => Object.keys(sessionStorage))
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length)),
};
