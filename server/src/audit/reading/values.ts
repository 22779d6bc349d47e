// Records are other programs' data, so any field may be absent or of another type.

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

export type Key = string | number;

export function valueAt(value: unknown, ...keys: readonly Key[]): unknown {
  return keys.reduce((at, key) => (isObject(at) && Object.hasOwn(at, key) ? at[key] : undefined), value);
}

export function textAt(value: unknown, ...keys: readonly Key[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === "string" && found !== "" ? found : undefined;
}

/** Unix milliseconds, or a date in text. */
export function timeAt(value: unknown, ...keys: readonly Key[]): number | undefined {
  const found = valueAt(value, ...keys);
  const time = typeof found === "number" || typeof found === "string" ? new Date(found).getTime() : NaN;
  return time > 0 ? time : undefined;
}

export function listAt(value: unknown, ...keys: readonly Key[]): unknown[] {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found : [];
}

export const textsAt = (value: unknown, ...keys: readonly Key[]): string[] =>
  listAt(value, ...keys).filter((item) => typeof item === "string");

export function entriesAt(value: unknown, ...keys: readonly Key[]): [string, unknown][] {
  const found = valueAt(value, ...keys);
  return isObject(found) ? Object.entries(found) : [];
}
