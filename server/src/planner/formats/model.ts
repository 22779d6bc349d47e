import type { Edit } from "../../base/text/edit";
import type { Span, Token } from "../../base/text/span";
import type { SelectSyntax } from "./select/syntax";

export type SourceKind = "list" | "slices" | "plan" | "spec-kit" | "kiro" | "task-master" | "beads";

/** A task as its file states it. Nothing is resolved or repaired yet. */
export interface SourceTask {
  /** The whole task, with its subtasks. */
  readonly span: Span;
  /** The first line of its text, which findings about the whole task underline. */
  readonly head: Span;
  readonly id?: Token;
  readonly title: string;
  readonly description?: string;
  readonly workstream?: string;
  readonly parallelismImpact?: string;
  readonly role?: Token;
  readonly agent?: Token;
  readonly scope: readonly Token[];
  readonly location: readonly Token[];
  readonly validation: readonly Token[];
  readonly dependsOn: readonly Token[];
  readonly relatedTo: readonly Token[];
  readonly subtasks: readonly SourceTask[];
  readonly done: boolean;
  /** Text from which a missing scope may be inferred. */
  readonly prose?: string;
  /** Tasks that the format puts before this one with no written reference, such as an earlier phase. */
  readonly follows?: readonly SourceTask[];
  /** The file calls the task parallel, so it may share a wave without a scope. */
  readonly parallel?: boolean;
  /** Among rivals the lower goes first, before any other rank. */
  readonly priority?: number;
  /** The file says that somebody is working on it. */
  readonly underWay?: boolean;
  /** `scope` holds the paths that its text names, as the format has no place to state one. */
  readonly scopeIsInferred?: boolean;
  readonly parallelMark?: ParallelMark;
}

/** A mark, such as spec-kit's `[P]`, by which the author promises that a task shares no file with its neighbours. */
export interface ParallelMark {
  /** The mark with the space before it. */
  readonly span: Span;
  /** Equal for the tasks that may run together. */
  readonly group: number;
  /** The task's id as it is written. */
  readonly label: string;
  /** The files that the task edits beyond doubt. */
  readonly files: readonly Token[];
  /** Every id in the task's text. */
  readonly mentions: ReadonlySet<string>;
}

/** A task of a format that has few of our fields. */
export const sourceTask = (fields: Pick<SourceTask, "span" | "head" | "title"> & Partial<SourceTask>): SourceTask => ({
  scope: [],
  location: [],
  validation: [],
  dependsOn: [],
  relatedTo: [],
  subtasks: [],
  done: false,
  ...fields,
});

/** Something that a reader had to work around. */
export interface Fault {
  readonly span: Span;
  readonly message: string;
  readonly subject: string;
}

export interface Directives {
  readonly cap?: number;
  readonly maxTasks?: number;
  readonly mode?: string;
  readonly review?: string;
  readonly skipDone?: boolean;
}

/** An `orchplan-disable` comment. Without codes it silences them all. */
export interface Suppression {
  readonly codes: readonly string[];
  readonly span: Span;
}

/** Changes ids and dependencies in a file's own style. */
export interface ListEditor {
  /** Respells `token`, which is the id of `task` or one of its references. */
  rewriteId(task: SourceTask, token: Token, id: string): Edit[];
  addDependency(task: SourceTask, id: string): Edit[];
  removeDependencies(task: SourceTask, references: readonly Token[]): Edit[];
  /** An unused id for a later holder of a duplicate, where the format has its own way to make one. */
  freshId?(task: SourceTask): string;
}

export interface TaskList {
  readonly kind: SourceKind;
  readonly span: Span;
  /** The line that stands for the list: its marker, or the like. */
  readonly anchor: Span;
  /** Tells the lists of one file apart: a heading, or a tag. */
  readonly name?: string;
  readonly directives: Directives;
  readonly tasks: readonly SourceTask[];
  readonly suppressions: readonly Suppression[];
  readonly faults?: readonly Fault[];
  /** The names of what the file says about its tasks and we have no place for. */
  readonly unread?: readonly string[];
  /** A number is an id in its own right, and never short for one that ends in it. */
  readonly exactIds?: boolean;
  /** Absent for formats that are only read. */
  readonly editor?: ListEditor;
  /** Present on `$select` lists, for the rules and features that are about how one is written. */
  readonly syntax?: SelectSyntax;
}

/** Ids are compared in this form. */
export const normalizeId = (id: string): string =>
  /^[a-z\d_.-]*$/.test(id)
    ? id
    : id
        .trim()
        .replace(/^#+\s*/, "")
        .toLowerCase()
        .normalize("NFC");

/** A list of a format that has no directives. */
export const taskList = (
  fields: Pick<TaskList, "kind" | "span" | "anchor" | "tasks"> & Partial<TaskList>,
): TaskList => ({ directives: {}, suppressions: [], ...fields });

/** The reader of another tool's files. Paths use `/`, and are empty if unknown. */
export interface Format {
  /** A quick look, which runs on every keystroke in any markdown. */
  suspects(text: string, path: string): boolean;
  /** Nothing if the file turns out to be something else. */
  read(text: string, path: string): TaskList[];
}
