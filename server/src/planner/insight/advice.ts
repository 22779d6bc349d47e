import { nth, unique } from "../../base/collections";
import type { Dependency } from "../schedule/dependencies";
import { byPrefix, type Lock } from "../schedule/locks";
import { fold, lockPrefixes, normalizePath } from "../schedule/paths";
import { type Plan, type PlanOptions, replan } from "../schedule/plan";
import { inferredEntry, pathsInProse } from "../schedule/scope";
import type { ScopeEntry, Task } from "../schedule/task";
import { limits } from "../limits";
import type { Fix } from "../rules/rule";
import { replace } from "../../base/text/edit";
import { quote, series } from "../../base/text/words";
import { sharingOf } from "./sharing";
import { criticalPath } from "./summary";

/** One edit that would shorten the plan. Its effect is found by scheduling again. */
export interface Advice extends Omit<Idea, "apply" | "changes"> {
  readonly before: number;
  readonly after: number;
}

interface Idea {
  /** A `dependency` is the person's intent, so advice about one is a question. */
  readonly kind: "narrow" | "share" | "shared" | "scope" | "dependency" | "cap";
  readonly sentence: string;
  readonly task?: Task;
  /** The scope entry that it changes. */
  readonly entry?: ScopeEntry;
  /** Absent where the edit needs the person's own words, or the file is only read. */
  readonly fix?: Fix;
  /** Makes the change on a fresh copy of `task`. */
  readonly apply?: (copy: Task) => void;
  readonly changes?: PlanOptions;
}

/** Tasks scheduled over all trials. A long list gets fewer trials, those on the critical path first. */
const EFFORT = 30_000;
const MOST_TRIALS = 120;

export const advise = (plan: Plan): Advice[] => bestFirst([...tryIdeas(plan)]);

export const bestFirst = (trials: readonly (Advice | undefined)[]): Advice[] =>
  trials
    .filter((advice) => advice !== undefined)
    .sort((a, b) => a.after - b.after || Number(a.kind === "dependency") - Number(b.kind === "dependency"));

/** Yields after every trial, helpful or not, so that a caller can stay responsive or give up. */
export function* tryIdeas(plan: Plan): Generator<Advice | undefined> {
  const before = plan.top.waves.length;
  let trials = Math.min(MOST_TRIALS, Math.ceil(EFFORT / plan.tasks.length));
  const tried = new Set<string>();
  for (const { apply, changes = {}, ...idea } of ideas(plan)) {
    if (tried.has(idea.sentence)) continue;
    if (trials-- === 0) return;
    tried.add(idea.sentence);
    const { task } = idea;
    const after = replan(plan, changes, (tasks) => task && apply?.(nth(tasks, task.index))).top.waves.length;
    yield after < before ? { ...idea, before, after } : undefined;
  }
}

/** What holds a task back now comes first; then all else that could, since the waves may fall differently. */
function* ideas(plan: Plan): Generator<Idea> {
  const { waves } = plan.top;
  const placements = unique([...criticalPath(plan), ...waves.flat()]);
  if (placements.some(({ wave, readyIn }) => wave > readyIn && waves[wave - 1]?.length === plan.cap))
    yield raiseCap(plan);
  for (const { reason } of placements) {
    if (reason.kind === "dependency") yield* dropDependency(plan, reason.dependency);
    if (reason.kind === "lock") yield* loosenEither(plan, reason.ours, reason.theirs);
  }
  // In sorted order, a lock that conflicts with any other stands next to one that it holds or lies in.
  const locks = placements.flatMap((placement) => placement.locks).sort(byPrefix);
  for (const [index, lock] of locks.slice(1).entries()) yield* loosenEither(plan, nth(locks, index), lock);
  for (const { task } of placements)
    for (const dependency of plan.graph.directPrerequisitesOf(task)) yield* dropDependency(plan, dependency);
}

function* loosenEither(plan: Plan, a: Lock, b: Lock): Generator<Idea> {
  if (a.prefix === b.prefix && a.entry && b.entry) yield* shareFile(plan, a.entry);
  if (b.prefix.startsWith(a.prefix)) yield* loosen(plan, a, b);
  if (a.prefix.startsWith(b.prefix)) yield* loosen(plan, b, a);
}

function* shareFile(plan: Plan, entry: ScopeEntry): Generator<Idea> {
  const sharing = sharingOf(plan, entry);
  if (sharing)
    yield { kind: "shared", entry, changes: { shared: [...(plan.options.shared ?? []), entry.path] }, ...sharing };
}

function raiseCap({ cap, list }: Plan): Idea {
  const written = list.syntax?.directives.findLast(({ name, valid }) => name === "cap" && valid)?.value;
  const fix =
    written && list.directives.cap === cap
      ? { title: `Set cap to ${cap + 1}`, edits: [replace(written, String(cap + 1))] }
      : undefined;
  return { kind: "cap", sentence: `Raise cap from ${cap} to ${cap + 1}`, changes: { cap: cap + 1 }, fix };
}

function* dropDependency(plan: Plan, { task, target }: Dependency): Generator<Idea> {
  const { list } = plan;
  const goes = task.dependsOn.filter(({ targets }) => targets.includes(target)).map(({ token }) => token);
  if (goes.length === 0 || importsFrom(plan, task, target)) return;
  // With its last dependency gone, such a file runs in its own order again.
  const isLast = (): boolean => list.tasks.flatMap(({ dependsOn }) => dependsOn).length === goes.length;
  if (list.editor?.addingStatesOrder && isLast()) return;
  const edits = list.editor?.removeDependencies(task.source, goes) ?? [];
  yield {
    kind: "dependency",
    sentence: `Does ${quote(task.id)} need the result of ${quote(target.id)}? If not, it need not wait`,
    task,
    fix: edits.length > 0 ? { title: "Remove the dependency", edits } : undefined,
    apply: ({ dependsOn }) =>
      dependsOn.splice(0, dependsOn.length, ...dependsOn.filter(({ token }) => !goes.includes(token))),
  };
}

/** The task's own code then shows that it needs the other's result. */
function importsFrom(plan: Plan, task: Task, target: Task): boolean {
  const imported = plan.usesOf(task).filter(({ kind }) => kind === "import");
  if (imported.length === 0) return false;
  const written = target.scope.entries.flatMap(({ prefixes, unclear }) => (unclear ? [] : prefixes));
  return imported.some(({ path }) => written.some((prefix) => `${fold(path)}/`.startsWith(prefix)));
}

/** Ways to take a lock out of the way of `other`, which lies inside it or is the same. */
function* loosen({ list, files }: Plan, { holder: task, entry, prefix }: Lock, other: Lock): Generator<Idea> {
  const { source, id } = task;
  const editor = list.syntax?.editor;
  const token = entry?.token;
  const swap = (paths: readonly string[]) => (copy: Task) => {
    const kept = copy.scope.entries.filter(({ path }) => path !== entry?.path);
    copy.scope = { origin: "written", entries: [...kept, ...paths.map((path) => inferredEntry(path, source.head))] };
  };

  if (entry && other.prefix === prefix) {
    const others = task.scope.entries.filter(({ path, prefixes }) => path !== entry.path && prefixes.length > 0);
    if (others.length === 0) return;
    const tokens = task.scope.entries.flatMap((each) => (each.path === entry.path ? (each.token ?? []) : []));
    const fix = editor &&
      token && { title: `Remove ${quote(entry.path)}`, edits: editor.removeEntries(source, tokens) };
    yield {
      kind: "share",
      sentence: `Take ${quote(entry.path)} off ${quote(id)}, if ${quote(other.holder.id)} can make that change`,
      task,
      entry,
      fix,
      apply: swap([]),
    };
    return;
  }

  const named = [
    ...source.location.map(({ value }) => normalizePath(value)),
    ...pathsInProse(task, files).filter((path) => files.exists(path)),
  ];
  const isInside = (path: string): boolean =>
    path.length <= limits.scopeEntryLength &&
    !path.includes("{") &&
    lockPrefixes(path, source.head).some((own) => own !== prefix && own.startsWith(prefix));
  const known = unique(named).filter(isInside);
  // Where the task names no files, a path that nothing else can lie in stands for those that it really edits.
  const unknown = [`${prefix.slice(0, limits.scopeEntryLength - 20)}\0${task.index}`];
  const paths = series(known.map(quote));
  if (!entry) {
    const fix = editor && {
      title: "Add scope",
      edits: known.length > 0 ? editor.addEntries(source, "scope", known) : editor.startEntry(source, "scope"),
    };
    const sentence =
      known.length > 0 ? `Give ${quote(id)} the scope ${paths}` : `Give ${quote(id)} a scope that overlaps no other`;
    yield { kind: "scope", sentence, task, fix, apply: swap(known.length > 0 ? known : unknown) };
  } else if (known.length > 0) {
    const isOnlyOne = task.scope.entries.filter(({ path }) => path === entry.path).length === 1;
    const fix =
      editor && token && isOnlyOne
        ? { title: "Narrow the scope", edits: editor.replaceEntry(source, token, known) }
        : undefined;
    yield {
      kind: "narrow",
      sentence: `Narrow ${quote(entry.path)} on ${quote(id)} to ${paths}`,
      task,
      entry,
      fix,
      apply: swap(known),
    };
  } else {
    yield {
      kind: "narrow",
      sentence: `Narrow ${quote(entry.path)} on ${quote(id)} to files that no other task edits`,
      task,
      entry,
      apply: swap(unknown),
    };
  }
}

/** "Raise cap from 2 to 3: 5 → 4 waves" */
export const describeAdvice = ({ sentence, before, after }: Advice): string =>
  `${sentence}: ${before} → ${after} ${after === 1 ? "wave" : "waves"}`;
