import type { SourceTask, TaskState } from "../formats/model";
import type { Token } from "../../base/text/span";

/** A task after repairs: it has a unique id, a scope if one could be found, and references that point at tasks. */
export interface Task {
  readonly source: SourceTask;
  readonly id: string;
  /** The written or default id. It differs from `id` on the later holders of a duplicate. */
  readonly claimedId: string;
  /** Its place in source order, over all levels. */
  readonly index: number;
  parent: Task | undefined;
  depth: number;
  readonly title: string;
  readonly role: string | undefined;
  agent: "worker" | "orchestrator";
  /** What the file says, unless a flag or git says otherwise, with what follows from its parent and subtasks. */
  state: TaskState;
  /** Short for `state === "done"`. */
  done: boolean;
  /** For a held task: a sentence that says why. */
  readonly heldBecause: string | undefined;
  readonly hasFailed?: boolean;
  /** It is held, but has unfinished work somewhere. */
  readonly keepsLocks: boolean;
  readonly subtasks: Task[];
  /** Its subtasks, if they are scheduled as its siblings to avoid a cycle. It is then a worker that follows them. */
  promotedSubtasks?: readonly Task[];
  readonly dependsOn: Reference[];
  readonly relatedTo: Reference[];
  /** Read it through `followedTasks`. */
  readonly follows: Task[];
  /** Why it follows each, in a plan that keeps only the order that its text shows. Read it through `whyAfter`. */
  causes?: Map<Task, Cause>;
  /** Phases and epics that it waits for. Tasks that wait for the same one share one array of members. */
  readonly awaitedGroups: { readonly members: readonly Task[]; readonly reference?: Reference }[];
  scope: Scope;
}

/** What shows that a task must follow an earlier one. `path` is what that one writes. */
export type Cause =
  { readonly kind: "edit" | "import" | "mention"; readonly path: string } | { readonly kind: "product" };

export interface Reference {
  readonly token: Token;
  /** None if it is unknown; several if the id is a duplicate. */
  readonly targets: readonly Task[];
  /** A number that stands for the one id ending in it. */
  readonly isAlias: boolean;
}

export const isUnknown = ({ targets }: Reference): boolean => targets.length === 0;

export interface Scope {
  readonly origin: "written" | "text" | "subtasks" | "none";
  readonly entries: readonly ScopeEntry[];
}

export interface ScopeEntry {
  /** Normalised, and restored if a formatter had damaged it. */
  readonly path: string;
  /** Absent if the entry was inferred. */
  readonly token?: Token;
  readonly mangled?: boolean;
  /** An orchestrator took it from a subtask. */
  readonly inherited?: boolean;
  /** Why the entry was not understood. It then locks everything. */
  readonly unclear?: "placeholder" | "words" | "elsewhere";
  /** It names a shared file, so it keeps no task out that names the same. */
  readonly shared?: boolean;
  /** What it locks. Empty for an exclusion. */
  readonly prefixes: readonly string[];
}

const roleRanks = new Map([
  ["contract", 0],
  ["checkpoint", 0],
  ["integration", 1],
]);

export const roleRank = (task: Task): number => roleRanks.get(task.role ?? "") ?? roleRanks.size;

/** Every task that the format puts before this one, though its own text does not name it. */
export const followedTasks = (task: Task): readonly Task[] => [
  ...task.follows,
  ...task.awaitedGroups.flatMap(({ members }) => members),
];

/** The task, then its orchestrators from the nearest outwards. */
export const withAncestors = (task: Task): Task[] => (task.parent ? [task, ...withAncestors(task.parent)] : [task]);

export const withSubtasks = (task: Task): Task[] => [task, ...task.subtasks.flatMap(withSubtasks)];

/** The ancestors of two tasks that are siblings. They are the same task if one of the two holds the other. */
export function siblingAncestors(a: Task, b: Task): [Task, Task] {
  while (a.parent && a.depth > b.depth) a = a.parent;
  while (b.parent && b.depth > a.depth) b = b.parent;
  while (a.parent && b.parent && a.parent !== b.parent) [a, b] = [a.parent, b.parent];
  return [a, b];
}
