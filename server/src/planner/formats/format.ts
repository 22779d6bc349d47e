import type { Edit } from "../../base/text/edit";
import type { Span } from "../../base/text/span";
import type { TaskList } from "./taskList";
import type { SourceFile } from "./sourceMap";
import type { PlanWorkspace } from "./workspace";

/** What code outside `formats/` may know about a format, so that it never has to ask for one by name. */
export interface FormatTraits {
  /** It has a place in which a task states the files that it changes. */
  readonly scopesAreWritten?: boolean;
  /** A task without a scope is a fault of the list, and not the custom of the format. */
  readonly scopesAreRequired?: boolean;
  /** An `orchplan-disable` comment at the end of a line silences a finding. */
  readonly readsDisableComments?: boolean;
  /** Nearly every task waits for all before it, so one fault blocks the rest of the file. */
  readonly isOneChain?: boolean;
  /** Tasks under way are compared with git before anything new is planned. */
  readonly triagesWorkUnderWay?: boolean;
  /** It is background for an agent, and holds no tasks. */
  readonly isContext?: boolean;
  /** Its tasks are headings, and the checkboxes under them may be what the author means by tasks. */
  readonly mayHoldChecklist?: boolean;
  /** Its tasks may have boxes for steps under them, and a box for a group above. */
  readonly nestsBoxes?: boolean;
  /** Each list of a file has a name by which its tool knows it. */
  readonly namesItsLists?: boolean;
}

export interface FormatDescription {
  /** Its lists' `kind`, and `source.kind` in an exported plan. */
  readonly kind: string;
  /** Its name in a sentence or a view. */
  readonly label: string;
  /** Where its tool keeps the files. Each starts with `**` and is also valid in VS Code. */
  readonly globs: readonly string[];
  /** What makes a file one, as it reads after "It takes". */
  readonly example: string;
  readonly traits: FormatTraits;
  /** The option that, set to `false`, switches its checks off. */
  readonly setting?: "specKit";
  /** Finishes the task at `span`, by edits in its file or by another file. By default its boxes are ticked. */
  readonly markDone?: (file: SourceFile, span: Span, workspace: PlanWorkspace) => readonly Edit[] | FileChange;
  /** The edits by which its tool notes in a file when that was last changed. */
  readonly markUpdated?: (text: string, now: Date) => readonly Edit[];
  /** Present if the file only exports a database: the command that finishes the tasks whose ids follow it. */
  readonly closingCommand?: readonly string[];
}

/** The whole new text of a file, which may not exist yet. */
export interface FileChange {
  readonly path: string;
  readonly text: string;
}

/** A format whose lists lie in one file. Paths use `/`, and are empty if unknown. */
export interface Format extends FormatDescription {
  /** A quick look, which runs on every keystroke in any markdown. */
  suspects(text: string, path: string): boolean;
  /** Nothing if the file turns out to be something else. `workspace` gives the files that its tool keeps beside it. */
  read(text: string, path: string, workspace: PlanWorkspace): TaskList[];
}

/** One file of a plan over many. */
export interface Member<Parsed> extends SourceFile {
  /** Its offsets count from the start of the file. Undefined if the file is broken, which is already reported. */
  readonly parsed: Parsed | undefined;
}

/** A format in which a folder is one list, and each of its member files one task. */
export interface FolderFormat<Parsed = unknown> extends FormatDescription {
  /** The folder of the plan in which a file of this name would be a member. */
  folderOfMember(path: string): string | undefined;
  /** The folder of the plan that a person means by naming the folder `path`. */
  folderMeantBy(path: string): string | undefined;
  /** The folders, relative to the plan's, that may hold members. */
  readonly memberFolders: readonly string[];
  /** Whether a member's text shows the format. A folder in which none does is no plan. */
  suspects(text: string, path: string): boolean;
  /** Depends on nothing but its arguments, as the result is kept for as long as the text stays. */
  parse(text: string, path: string): Parsed;
  /** Members come in the natural order of their names. */
  assemble(members: readonly Member<Parsed>[], folder: string, workspace: PlanWorkspace): TaskList;
}
