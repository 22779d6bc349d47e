// What the readers of JSON and YAML records report, so that nothing in a record is dropped without a word.
import type { Span } from "../../base/text/span";
import { quote } from "../../base/text/words";
import type { ReaderFinding } from "./model";
import { isEmpty, type Value } from "./tree";

const DEPENDENCY_KEY = /^(dep(end[ae]nc(y|ies)|ends|s)?(on)?|blockedby|blockers|prerequisites)$/;

export const invalidValue = ({ start, end }: Span, message: string): ReaderFinding => ({
  code: "invalid_value",
  severity: "warning",
  span: { start, end },
  message,
});

export const isDependencyKey = (key: string): boolean => DEPENDENCY_KEY.test(key.toLowerCase().replace(/[-_ ]/g, ""));

export const misnamedDependencies = (key: string, span: Span, rightKey: string): ReaderFinding => ({
  ...invalidValue(span, `${quote(key)} is not read, so it orders nothing. List these under ${quote(rightKey)}.`),
  code: "unknown_key",
});

export const repeatedKey = (key: string, span: Span): ReaderFinding => ({
  ...invalidValue(span, `${quote(key)} is given again below, so this value is not read. Merge the two.`),
  code: "duplicate_key",
});

/** Dependencies that a record states and its tool never reads: under another key, or under one that is repeated. */
export function unreadDependencyKeys(record: Value, rightKey = "dependencies"): ReaderFinding[] {
  const misnamed = [...(record.fields ?? [])].filter(
    ([key, value]) => key !== rightKey && isDependencyKey(key) && !isEmpty(value),
  );
  return [...misnamed.map(([key, value]) => misnamedDependencies(key, value, rightKey)), ...repeatedKeys(record)];
}

export const repeatedKeys = ({ shadowed = [] }: Value): ReaderFinding[] =>
  shadowed.map(([key, value]) => repeatedKey(key, value));
