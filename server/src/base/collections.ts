/** One empty list for all, where making one for each task would show in a keystroke. */
export const NONE: readonly never[] = [];

export function appendTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function groupBy<Key, Value>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) appendTo(groups, keyOf(value), value);
  return groups;
}

/** Up to this many values, searching costs less than making a set. */
const FEW = 8;

export const unique = <Value>(values: readonly Value[]): Value[] =>
  values.length <= FEW ? values.filter(isFirstOfItsKind) : [...new Set(values)];

const isFirstOfItsKind = <Value>(value: Value, index: number, values: readonly Value[]): boolean =>
  index === 0 || values.lastIndexOf(value, index - 1) < 0;

/** `Math.max` for lists too long to spread into arguments. Zero when there are none. */
export const largest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

/** The element at an index that is known to be in range. */
export function nth<Value>(values: ArrayLike<Value>, index: number): Value {
  const value = values[index];
  if (value === undefined) throw new RangeError(`No element at index ${index}`);
  return value;
}

export function areEqual<Value>(
  ours: readonly Value[],
  theirs: readonly Value[],
  isSame: (a: Value, b: Value) => boolean = Object.is,
): boolean {
  if (ours.length !== theirs.length) return false;
  for (let index = 0; index < ours.length; index++)
    if (!isSame(ours[index] as Value, theirs[index] as Value)) return false;
  return true;
}

/** The index of the last value that passes `test`, or -1. Those that pass must come first. */
export function lastPassing<Value>(values: readonly Value[], test: (value: Value) => boolean): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(nth(values, middle))) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** For code that runs once for each task: V8's own `flatMap` and `flat` cost many times a loop. */
export function flatMap<Value, Result>(
  values: readonly Value[],
  expand: (value: Value) => readonly Result[],
): Result[] {
  if (values.length === 1) return expand(values[0] as Value).slice();
  const results: Result[] = [];
  for (const value of values) for (const result of expand(value)) results.push(result);
  return results;
}

export const flatten = <Value>(groups: readonly (readonly Value[])[]): Value[] => flatMap(groups, (group) => group);

/** The results that are not `undefined`. */
export function filterMap<Value, Result>(
  values: readonly Value[],
  convert: (value: Value) => Result | undefined,
): Result[] {
  const results: Result[] = [];
  for (const value of values) {
    const result = convert(value);
    if (result !== undefined) results.push(result);
  }
  return results;
}
