import type { Edit } from "../text/edit";
import type { Span, Token } from "../text/span";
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
  /** Absent for formats that are only read. */
  readonly editor?: ListEditor;
  /** Present on `$select` lists, for the rules and features that are about how one is written. */
  readonly syntax?: SelectSyntax;
}

/** Ids are compared in this form. */
export const normalizeId = (id: string): string =>
  id
    .trim()
    .replace(/^#+\s*/, "")
    .toLowerCase()
    .normalize("NFC");
