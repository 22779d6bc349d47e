import type { Edit } from "../../base/text/edit";
import type { Span, Token } from "../../base/text/span";

/** The `kind` of a format in the registry. */
export type SourceKind = string;

/** A held task is not finished, but must not start: it is deferred, or waits for something outside the list. */
export type TaskState = "open" | "under-way" | "held" | "done";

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
  /** Open by default. */
  readonly state?: TaskState;
  /** For a held task: a sentence that says why. */
  readonly heldBecause?: string;
  /** For a task that counts as finished though nobody did it: the file's word for that, such as "cancelled". */
  readonly droppedAs?: string;
  /** An open task is held until then. */
  readonly heldUntil?: Date;
  /** The file says that a person must take part, so no run starts it. */
  readonly needsPerson?: boolean;
  /** Files in which the format records this task's outcome, in the same form as the document's path. */
  readonly recordFiles?: readonly string[];
  /** All that it says, with its code blocks, where that is more than its title and description. */
  readonly fullText?: string;
  /** Text from which a missing scope may be inferred. */
  readonly prose?: string;
  /** Its place in the order that the format implies. `runInOrder` sets it. */
  readonly turn?: { readonly stage: number; readonly lane: number };
  /** Groups of top-level tasks that it waits for. Tasks that wait for the same group share one array of members. */
  readonly awaitedGroups?: readonly { readonly token: Token; readonly members: readonly SourceTask[] }[];
  /** It has a line for its dependencies, so it takes no implied order. The other tasks then keep only what `parallel` would. */
  readonly statesItsOrder?: boolean;
  /** Earlier tasks whose products its text names. The `parallel` option keeps it after them. */
  readonly consumes?: readonly SourceTask[];
  /** The file calls the task parallel, so it may share a wave without a scope. */
  readonly parallel?: boolean;
  /** Among rivals the lower goes first, before any other rank. */
  readonly priority?: number;
  /** `scope` holds the paths that its text names, as the format has no place to state one. */
  readonly scopeIsInferred?: boolean;
  readonly parallelMark?: ParallelMark;
  /** Its box is ticked, which in a list finishes it only under `skip_done`. */
  readonly isTicked?: boolean;
  /** The same object in each analysis for as long as the task's text stays, wherever it moves. */
  readonly identity?: object;
}

/** A mark, such as spec-kit's `[P]`, by which the author promises that a task shares no file with its neighbours. */
export interface ParallelMark {
  /** The mark with the space before it. Empty where there is no mark that a fix could drop. */
  readonly span: Span;
  /** What both tasks are, for a message: "in wave 1". By default "marked [P]". */
  readonly wording?: string;
  /** Equal for the tasks that may run together. */
  readonly group: number;
  /** The task's id as it is written. */
  readonly label: string;
  /** Every id in the task's text. */
  readonly mentions: ReadonlySet<string>;
}

/** A task of a format that has few of our fields. */
export const sourceTask = (fields: Pick<SourceTask, "span" | "head" | "title"> & Partial<SourceTask>): SourceTask =>
  // A spread would cost several times as much.
  Object.assign({ scope: [], location: [], validation: [], dependsOn: [], relatedTo: [], subtasks: [] }, fields);

/** What a reader itself has to report. Severities and suppressions apply to it as to a rule's finding. */
export interface ReaderFinding {
  readonly code: string;
  readonly severity: "error" | "warning" | "info" | "hint";
  readonly span: Span;
  readonly message: string;
  readonly subjects?: readonly string[];
  readonly task?: SourceTask;
  readonly related?: readonly { readonly span: Span; readonly message: string }[];
  readonly fixes?: () => { readonly title: string; readonly edits: readonly Edit[] }[];
}

export interface Directives {
  readonly cap?: number;
  readonly maxTasks?: number;
  readonly mode?: string;
  readonly review?: string;
  readonly skipDone?: boolean;
  /** Paths and globs of the files that every task may edit and none locks. */
  readonly shared?: readonly string[];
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
  /** Several at once. A format needs it if a written dependency can take the place of the order of its file. */
  addDependencies?(task: SourceTask, ids: readonly string[]): Edit[];
  /** A task that is given a dependency states its order from then on. */
  readonly addingStatesOrder?: boolean;
  removeDependencies(task: SourceTask, references: readonly Token[]): Edit[];
  /** An unused id for a later holder of a duplicate, where the format has its own way to make one. */
  freshId?(task: SourceTask): string;
}

/** Ids are compared in this form. */
export const normalizeId = (id: string): string =>
  id
    .trim()
    .replace(/^#+\s*/, "")
    .toLowerCase()
    .normalize("NFC");
