import { remember } from "../../base/memo";
import { enforce } from "../limits";
import { noFiles, type ProjectFiles } from "../project/projectFiles";
import type { SourceTask } from "../formats/model";
import type { TaskList } from "../formats/taskList";
import type { Token } from "../../base/text/span";
import { usesAmong, type UsesOf } from "../uses";
import { claimedIds, defaultId, IdIndex, IdPool } from "./ids";
import { linkByEvidence, linkStages } from "./formatOrder";
import { NO_SCOPE, scopeOf } from "./scope";
import { fileSharing } from "./sharedFiles";
import { stateInFile, type StateOverrides, stateUnder, stateWithSubtasks } from "./state";
import type { Reference, Task } from "./task";

export interface ResolveOptions {
  readonly files?: ProjectFiles;
  readonly states?: StateOverrides;
  /** Paths and globs of files that no task locks, beside those of the list's own `shared` directive. */
  readonly shared?: readonly string[];
  /** Where a list's order is merely the file's, keeps only the order that its text shows. */
  readonly parallel?: boolean;
  /** Decides whether a task that is deferred until some date is still held. By default the present. */
  readonly now?: Date;
}

export interface Resolved {
  /** The tasks of every level, in source order. */
  readonly tasks: readonly Task[];
  readonly ids: IdIndex;
  readonly usesOf: UsesOf;
}

/** Applies the repairs: default and unique ids, numeric aliases, the downgrade, and normalised or inferred scopes. */
export function resolve(list: TaskList, options: ResolveOptions): Resolved {
  const { files = noFiles, states, shared = [], parallel = false, now = new Date() } = options;
  const shareFiles = fileSharing([...shared, ...(list.directives.shared ?? [])], files);
  const tasks: Task[] = [];
  let pool: IdPool | undefined;
  const held = new Set<string>();
  let locks = 0;

  const add = (source: SourceTask, position: number, parent?: Task): Task => {
    enforce("tasks", tasks.length + 1, source.head);
    const claimedId = source.id?.value ?? defaultId(parent?.id, position);
    const id = held.has(claimedId) ? (pool ??= new IdPool(claimedIds(list.tasks))).take(claimedId) : claimedId;
    held.add(id);
    const orchestrates = source.agent?.value === "orchestrator" && source.subtasks.length > 0;
    const override = states?.get(id);
    const { state, heldBecause, keepsLocks = false } = stateUnder(parent, override ?? stateInFile(source, now));
    const task: Task = {
      source,
      id,
      claimedId,
      index: tasks.length,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      title: source.title || id,
      role: source.role?.value,
      agent: orchestrates ? "orchestrator" : "worker",
      state,
      done: state === "done",
      heldBecause,
      hasFailed: override?.hasFailed,
      keepsLocks: keepsLocks && state === "held",
      subtasks: [],
      dependsOn: [],
      relatedTo: [],
      follows: [],
      awaitedGroups: [],
      scope: NO_SCOPE,
    };
    tasks.push(task);
    if (orchestrates) source.subtasks.forEach((subtask, index) => task.subtasks.push(add(subtask, index + 1, task)));
    task.state = stateWithSubtasks(task, override);
    task.done = task.state === "done";
    task.scope = shareFiles(scopeOf(task, list, files), task.index);
    for (const entry of task.scope.entries)
      enforce("locks", (locks += entry.prefixes.length), entry.token ?? source.head);
    return task;
  };
  list.tasks.forEach((source, index) => add(source, index + 1));

  const ids = new IdIndex(tasks, list.exactIds);
  link(tasks, ids);
  linkGroups(tasks);
  const usesOf = usesAmong(tasks, files);
  if (list.orderIsAssumed && (parallel || tasks.some(({ source }) => source.statesItsOrder)))
    linkByEvidence(tasks, usesOf);
  else linkStages(tasks);
  return { tasks, ids, usesOf };
}

function link(tasks: readonly Task[], ids: IdIndex): void {
  let edges = 0;
  const refer = (token: Token, task: Task): Reference => {
    const reference = ids.resolve(token, task);
    enforce("dependencies", (edges += reference.targets.length || 1), token);
    return reference;
  };
  for (const task of tasks) {
    const { dependsOn, relatedTo } = task.source;
    for (const token of dependsOn) task.dependsOn.push(refer(token, task));
    for (const token of relatedTo) task.relatedTo.push(refer(token, task));
  }
}

function linkGroups(tasks: readonly Task[]): void {
  const waiting = tasks.filter(({ source }) => source.awaitedGroups?.length);
  if (waiting.length === 0) return;
  const bySource = new Map(tasks.map((task) => [task.source, task]));
  const groups = new Map<readonly SourceTask[], Task[]>();
  for (const task of waiting)
    for (const { token, members: sources } of task.source.awaitedGroups ?? []) {
      const members = remember(groups, sources, () => sources.flatMap((source) => bySource.get(source) ?? []));
      task.awaitedGroups.push({ members, reference: { token, targets: members, isAlias: false } });
    }
}
