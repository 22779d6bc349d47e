import type { Span } from "../../base/text/span";
import type { Directives, ListEditor, ReaderFinding, SourceKind, SourceTask, Suppression } from "./model";
import type { SelectSyntax } from "./select/listSyntax";

export interface TaskList {
  readonly kind: SourceKind;
  readonly span: Span;
  /** The line that stands for the list: its marker, or the like. */
  readonly anchor: Span;
  /** Tells the lists of one file apart: a heading, or a tag. */
  readonly name?: string;
  /** What the file says to all of its tasks, as markdown. It belongs in every brief. */
  readonly context?: string;
  readonly directives: Directives;
  readonly tasks: readonly SourceTask[];
  readonly suppressions: readonly Suppression[];
  readonly findings?: readonly ReaderFinding[];
  /** The list to plan when none is asked for, such as Task Master's current tag. */
  readonly isDefault?: boolean;
  /** Its tool has put it away: it can be planned, but gets no findings. */
  readonly isArchived?: boolean;
  /** Its tasks take turns only because the file lists them so, and the `parallel` option may loosen that. */
  readonly orderIsAssumed?: boolean;
  /** The names of what the file says about its tasks and we have no place for. */
  readonly unread?: readonly string[];
  /** A number is an id in its own right, and never short for one that ends in it. */
  readonly exactIds?: boolean;
  /** Absent for formats that are only read. */
  readonly editor?: ListEditor;
  /** Present on `$select` lists, for the rules and features that are about how one is written. */
  readonly syntax?: SelectSyntax;
}

/** A list of a format that has no directives. */
export const taskList = (
  fields: Pick<TaskList, "kind" | "span" | "anchor" | "tasks"> & Partial<TaskList>,
): TaskList => ({ directives: {}, suppressions: [], ...fields });
