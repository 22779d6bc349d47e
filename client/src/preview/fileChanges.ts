import { applyEdits, inOrder } from "../../../server/src/base/text/edit";
import { quote, series } from "../../../server/src/base/text/words";
import type { FileChange } from "../../../server/src/protocol/preview";

/** The change that takes `change` back. */
export function inverseOf({ uri, text, edits }: FileChange): FileChange {
  let shift = 0;
  const inverse = inOrder(edits).map((edit) => {
    const start = edit.start + shift;
    shift += edit.text.length - (edit.end - edit.start);
    return { start, end: start + edit.text.length, text: text.slice(edit.start, edit.end) };
  });
  return { uri, text: applyEdits(text, edits), edits: inverse };
}

const fileName = (uri: string): string => decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));

/** What became of the first file, and the names of the others. */
export function describeChanges([first, ...others]: readonly FileChange[], planUri: string): string {
  const rest = others.length > 0 ? ` This also changed ${series(others.map(({ uri }) => fileName(uri)))}.` : "";
  return first ? describeChange(first, planUri) + rest : "";
}

/** A sentence about the first line that a change alters. It names the file if that is only a part of the plan. */
function describeChange({ uri, text, edits }: FileChange, planUri: string): string {
  const [before, after] = [text.split("\n"), applyEdits(text, edits).split("\n")];
  const differs = before.findIndex((line, index) => line.trim() !== after[index]?.trim());
  const index = differs < 0 ? before.length : differs;
  const [was, is] = [quote(before[index]?.trim() ?? ""), quote(after[index]?.trim() ?? "")];
  const file = uri === planUri ? "" : ` of ${fileName(uri)}`;
  const line = `Line ${index + 1}${file}`;
  if (after.length > before.length) return `${line} now reads ${is}.`;
  if (after.length < before.length) return `${line}, ${was}, is gone.`;
  return `${line} was ${was} and is now ${is}.`;
}
