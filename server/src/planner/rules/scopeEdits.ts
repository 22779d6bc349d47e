import { type Edit, replace } from "../../base/text/edit";
import type { Span, Token } from "../../base/text/span";
import type { TaskList } from "../formats/taskList";
import type { Task } from "../schedule/task";

/** Escapes and folded lines make a value differ from the text under it. Only an exact one can be edited in part. */
const isExact = ({ value, start, end }: Token): boolean => value.length === end - start;

/** Where one path stands in an entry that holds more, such as a line range or another path. */
export function spanOfPath(token: Token, path: string): Span | undefined {
  const index = isExact(token) ? token.value.indexOf(path) : -1;
  return index < 0 ? undefined : { start: token.start + index, end: token.start + index + path.length };
}

/** Replaces a whole scope entry. Gives nothing where the format has no safe way to do that. */
export function replaceScopeEntry(list: TaskList, task: Task, token: Token, paths: readonly string[]): Edit[] {
  if (list.syntax) return list.syntax.editor.replaceEntry(task.source, token, paths);
  const [path, another] = paths;
  return path !== undefined && another === undefined && isExact(token) ? [replace(token, path)] : [];
}
