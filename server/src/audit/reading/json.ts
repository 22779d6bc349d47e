import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Source } from "../machine";
import { RecordTooLarge, type SavedRecord, UnreadableRecord, unreadableAt } from "./record";

function parse(source: Source, strict: boolean): SavedRecord {
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(source.text, errors, { disallowComments: strict, allowTrailingComma: !strict });
    const [error] = errors;
    if (error || !tree) {
      const fault = error ? printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&") : "empty";
      throw unreadableAt(source, error?.offset ?? 0, `it is not valid JSON (${fault.toLowerCase()})`);
    }
    return {
      source,
      value: getNodeValue(tree),
      spanAt(keys) {
        const node = findNodeAtLocation(tree, [...keys]);
        return node && { start: node.offset, end: node.offset + node.length };
      },
    };
  } catch (error) {
    throw error instanceof UnreadableRecord ? error : new RecordTooLarge(source);
  }
}

export const parseJson = (source: Source): SavedRecord => parse(source, true);

export const parseJsonWithComments = (source: Source): SavedRecord => parse(source, false);
