import { readJson, spanAt, valueOfNode } from "../../base/json";
import type { Source } from "../machine";
import { RecordTooLarge, type SavedRecord, unreadableAt } from "./record";

function parse(source: Source, strict: boolean): SavedRecord {
  const { root, error } = readJson(source.text, { strict });
  if (error?.isTooDeep) throw new RecordTooLarge(source);
  if (!root) throw unreadableAt(source, error?.span.start ?? 0, `it is not valid JSON (${error?.cause ?? "empty"})`);
  return { source, value: valueOfNode(root), spanAt: (keys) => spanAt(root, keys) };
}

export const parseJson = (source: Source): SavedRecord => parse(source, true);

export const parseJsonWithComments = (source: Source): SavedRecord => parse(source, false);
