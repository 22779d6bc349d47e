// What the server, the extension and the webview say to each other about graphs. Types and names only.
import type { Severity } from "./diagnostic";
import type { Edit } from "../base/text/edit";
import type { Span } from "../base/text/span";
import type { RunTask } from "./run";
import type { RunAction } from "./runActions";
import type { LiveWork, RunOverlay } from "./runBoard";

/** The top level of a plan in numbers. An orchestrator counts as one task. */
export interface Summary {
  readonly tasks: number;
  readonly scheduled: number;
  readonly waves: number;
  readonly widestWave: number;
  /** The fewest waves that the dependencies alone would allow. */
  readonly dependencyWaves: number;
  /** It is proven that no plan with these locks and this cap has fewer waves. */
  readonly fewestPossible: boolean;
}

/** Cards in columns, left to right. Ids are unique across all levels; every text is shown as text. */
export interface Graph {
  readonly columns: readonly Column[];
  /** Between cards of these columns. An edge that names any other card is not drawn. */
  readonly edges: readonly Edge[];
  /** What each style of edge means here. Only styles in use are listed. */
  readonly legend?: Partial<Record<EdgeStyle | "emphasis", string>>;
}

export interface Column {
  readonly title: string;
  readonly note?: string;
  /** Set apart from the flow, as tasks that will not run are. */
  readonly aside?: boolean;
  readonly cards: readonly Card[];
}

export interface Card {
  readonly id: string;
  readonly title: string;
  /** Small, above the title. */
  readonly label: string;
  /** A word beside the label. */
  readonly tag?: string;
  /** One line of code type under the title, such as a path. */
  readonly detail?: string;
  /** What is the matter with the card, in a few words. */
  readonly note?: string;
  readonly state?: "warning" | "broken" | "muted";
  readonly emphasis?: boolean;
  readonly inner?: { readonly summary: string; readonly graph: Graph };
  /** Oldest first. They are drawn as a strip of marks, of which the card has room for the last twelve. */
  readonly recentRuns?: readonly RecentRun[];
}

/** One time that a saved task ran or should have run. `fired` means that it started and nothing says how it ended. */
export interface RecentRun {
  readonly outcome: "succeeded" | "failed" | "fired" | "missed";
  /** The time in words, for the tooltip. */
  readonly when: string;
}

export type EdgeStyle = "solid" | "dashed" | "dotted" | "broken";

export interface Edge {
  readonly from: string;
  readonly to: string;
  readonly style: EdgeStyle;
  /** A sentence for the tooltip. */
  readonly description?: string;
  readonly emphasis?: boolean;
  /** The dependency in the text that it stands for, which may be between subtasks of its two cards. */
  readonly written?: Omit<DependencyChange, "action">;
}

/** A graph with nothing to edit, in a panel of its own. */
export interface GraphPage {
  readonly graph: Graph;
  /** One line above the graph. */
  readonly summary: string;
  /** Shown instead of a graph that has no cards. */
  readonly empty: string;
}

/** One list's plan, in words and shapes that are ready to show. */
export interface PlanView {
  /** The file's name. */
  readonly name: string;
  readonly summary: Summary & { readonly done: number; readonly held: number };
  /** Of every level, in source order. */
  readonly tasks: readonly TaskView[];
  readonly graph: Graph;
  readonly criticalPath: readonly string[];
  /** The most tasks in a wave, whoever set it. */
  readonly cap?: number;
  /** Dependencies can be added and removed. */
  readonly editable: boolean;
  /** Some task runs alone only because its format has no way to give a scope. */
  readonly canAssumeDisjoint: boolean;
  /** Its tasks take turns only because the file lists them so, which the `parallel` option loosens. */
  readonly canRunInParallel: boolean;
}

export interface TaskView {
  readonly id: string;
  readonly title: string;
  /** Its own file, in a plan over many files. `span` and `head` then count in that file. */
  readonly uri?: string;
  readonly span: Span;
  /** Where its text starts. */
  readonly head: number;
  readonly parent?: string;
  readonly role?: string;
  readonly workstream?: string;
  /** "Wave 2", "Wave 1 of api" or "Not scheduled". */
  readonly place: string;
  readonly done: boolean;
  readonly reason: Reason;
  readonly dependsOn: readonly string[];
  /** The tasks that it follows only because of where it stands in the file. */
  readonly comesAfter: readonly string[];
  readonly locks: readonly LockView[];
  readonly problems: readonly TaskFinding[];
}

export interface Reason {
  readonly text: string;
  /** The two scope entries that collide, if a lock is the reason. */
  readonly clash?: readonly { readonly task: string; readonly entry: string }[];
}

export interface LockView {
  readonly entry: string;
  /** Two locks collide when a prefix of one starts with a prefix of the other. */
  readonly prefixes: readonly string[];
  /** It names a file that every task may edit and none locks. */
  readonly isShared?: boolean;
}

export interface TaskFinding {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
}

/** A change to the document that is made only when the person asks for it. */
export interface Offer {
  readonly title: string;
  /** To the text of the query. */
  readonly edits: readonly Edit[];
  /** In a plan over many files, these take the place of `edits`. */
  readonly files?: readonly FileChange[];
}

export interface FileChange {
  readonly uri: string;
  /** The text that the edits were made for. */
  readonly text: string;
  readonly edits: readonly Edit[];
}

/** What other choices would give. Every figure comes from scheduling again. */
export interface Outlook {
  readonly advice: readonly AdviceView[];
  /** Waves by number of agents, ending with the number past which more would stand idle. */
  readonly caps: readonly { readonly cap: number; readonly waves: number }[];
}

export interface AdviceView {
  readonly task?: string;
  readonly text: string;
  readonly before: number;
  readonly after: number;
  readonly offer?: Offer;
}

/** How to plan, without changing the file. */
export interface Options {
  /** Counted from 0. */
  readonly list: number;
  readonly cap?: number;
  readonly assumeDisjoint?: boolean;
  readonly parallel?: boolean;
}

/** The text travels with the request, since not every file that holds tasks is synchronized with the server. */
export interface Query extends Partial<Options> {
  readonly uri: string;
  readonly text: string;
}

export interface Preview {
  readonly lists: readonly { readonly name: string; readonly span: Span }[];
  /** The list that `plan` is of: the one asked for, the last if that one is gone, or else the file's own choice. */
  readonly list: number;
  readonly plan?: PlanView;
  /** Why the file could not be planned at all. */
  readonly refusal?: string;
  /** The URI of the folder that holds a plan over many files. A query may name it, with an empty text. */
  readonly folder?: string;
}

export type TextFormat = "yaml" | "trace";
export type ExportFormat = "mermaid" | "svg" | "html";

export interface DependencyChange {
  readonly action: "add" | "remove";
  readonly task: string;
  readonly dependency: string;
}

/** As much of a task's part in a run as bears on scheduling. */
export type TaskProgress = Pick<RunTask, "id" | "state" | "worktree">;

/** The language server's requests. Each takes a `Query` with these further parameters. */
export interface Requests {
  /** `begun` names the tasks that a run has taken up. They stay in their waves when their files come to call them done. */
  "orchplan/preview": { params: { begun?: readonly string[] }; result: Preview };
  /** With `progress`, it is about the work that a run has left. Null if a request about newer text overtook it. */
  "orchplan/preview/outlook": { params: { progress?: readonly TaskProgress[] }; result: Outlook | null };
  "orchplan/preview/text": { params: { format: TextFormat }; result: string };
  /** For each of the task's problems, in their order. */
  "orchplan/preview/fixes": { params: { task: string }; result: Offer[][] };
  "orchplan/preview/dependency": { params: DependencyChange; result: Offer | { refusal: string } };
}

/** Numbers each plan that the webview is sent, so that whatever was derived from an older one can be told. */
export type Revision = number;

export interface Shown {
  readonly revision: Revision;
  readonly uri: string;
  readonly options: Options;
  readonly preview: Preview;
}

/** It comes with the plan if both changed, so that retyping an id never shows a frame without its selection. */
export interface CursorMove {
  readonly type: "cursor";
  readonly task: string | undefined;
}

export type ToWebview =
  | { readonly type: "graph"; readonly page: GraphPage }
  | ({ readonly type: "plan"; readonly cursor?: CursorMove } & Shown)
  | CursorMove
  | { readonly type: "outlook"; readonly revision: Revision; readonly outlook: Outlook }
  | { readonly type: "text"; readonly format: TextFormat; readonly text: string }
  | { readonly type: "fixes"; readonly revision: Revision; readonly task: string; readonly fixes: Offer[][] }
  | ({ readonly type: "run" } & RunOverlay)
  | ({ readonly type: "live" } & LiveWork)
  | { readonly type: "acted"; readonly ticket: number }
  | { readonly type: "notice"; readonly text: string; readonly tone: "done" | "edited" | "undone" | "refused" };

export type FromWebview =
  | { readonly type: "ready" }
  | { readonly type: "reveal"; readonly id: string; readonly focus?: boolean }
  | { readonly type: "options"; readonly options: Options }
  | { readonly type: "askText"; readonly format: TextFormat }
  | { readonly type: "askFixes"; readonly task: string }
  | { readonly type: "dependency"; readonly revision: Revision; readonly change: DependencyChange }
  | { readonly type: "apply"; readonly revision: Revision; readonly offer: Offer }
  | { readonly type: "undo" }
  | { readonly type: "redo" }
  | { readonly type: "askLive"; readonly task: string | undefined }
  | { readonly type: "act"; readonly ticket: number; readonly action: RunAction }
  | { readonly type: "copyText"; readonly format: TextFormat }
  | { readonly type: "copyMermaid"; readonly text: string }
  | { readonly type: "copyBrief"; readonly id: string }
  | { readonly type: "save"; readonly format: ExportFormat; readonly text: string }
  | { readonly type: "openExample" };
