// A task's own record: the text that its file holds for it.
import type { Edit } from "../../base/text/edit";
import type { Span } from "../../base/text/span";
import type { FileChange } from "./format";
import type { SourceTask } from "./model";
import type { TaskList } from "./taskList";
import { formatOf } from "./registry";
import type { SourceFile, SourceMap } from "./sourceMap";
import { tickBoxes } from "./ticking";
import type { PlanWorkspace } from "./workspace";

export interface TaskRecord {
  readonly file: SourceFile;
  /** In the file's own offsets. */
  readonly span: Span;
  /** As it is written. Where each task has a file of its own, that is the whole file. */
  readonly text: string;
}

export function recordOf({ sources }: { sources: SourceMap }, task: SourceTask): TaskRecord {
  const { file, span } = sources.resolve(task.span);
  return { file, span, text: file.text.slice(span.start, span.end) };
}

/** The change by which the format's own tool would record that a task is finished. Nothing is written. */
export const doneMarkOf = (
  list: TaskList,
  { file, span }: TaskRecord,
  workspace: PlanWorkspace,
): readonly Edit[] | FileChange => (formatOf(list).markDone ?? tickBoxes)(file, span, workspace);
