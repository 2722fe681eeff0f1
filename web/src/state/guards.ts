/** Checks on values that come from outside: from a link, a work file or the browser's storage. */

export type Guard = (value: unknown) => boolean;

export const isText = (value: unknown): value is string => typeof value === "string";
export const isNumber = (value: unknown): value is number => typeof value === "number";
export const isSwitch: Guard = (value) => typeof value === "boolean";
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function oneOf(choices: readonly unknown[]): Guard {
  return (value) => choices.includes(value);
}

export function anyOf(...guards: Guard[]): Guard {
  return (value) => guards.some((accepts) => accepts(value));
}

export function isWhole(low: number, high = Number.MAX_SAFE_INTEGER): Guard {
  return (value) => isNumber(value) && Number.isInteger(value) && value >= low && value <= high;
}

export function listOf(accepts: Guard): Guard {
  return (value) => Array.isArray(value) && value.every(accepts);
}

export function recordOf(accepts: Guard, acceptsKey: (key: string) => boolean = isText): Guard {
  return (value) => isObject(value) && Object.keys(value).every(acceptsKey) && Object.values(value).every(accepts);
}

export function shapedAs(parts: Record<string, Guard>): Guard {
  return (value) => isObject(value) && Object.entries(parts).every(([name, accepts]) => accepts(value[name]));
}
