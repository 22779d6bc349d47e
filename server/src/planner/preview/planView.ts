import type { CheckedPlan } from "../analysis";
import { groupBy, unique } from "../../base/collections";
import { formatOf } from "../formats";
import { statesOrder } from "../insight/dependencyEdits";
import { criticalPath, summarize } from "../insight/summary";
import { why } from "../insight/why";
import { EVERYTHING } from "../schedule/paths";
import { hasScope } from "../schedule/scope";
import type { Task } from "../schedule/task";
import type { Edge, Graph, LockView, PlanView, TaskView } from "../../protocol/preview";
import { Refusal } from "../../base/refusal";
import type { Span } from "../../base/text/span";
import type { Finding } from "../rules/rule";
import { columnOf, planGraph } from "./planGraph";

/** Past these a picture helps nobody, and would freeze whatever shows it. */
const DRAWABLE = { tasks: 5_000, dependencies: 50_000 };

const NO_SCOPE = "(no scope)";

/** Says in which file of a plan over many a span lies, and where in that file. */
export type Locate = (span: Span) => { readonly uri?: string; readonly span: Span };

/** `name` is that of the file or folder, for headings. */
export function planView(plan: CheckedPlan, name: string, locate: Locate = (span) => ({ span })): PlanView {
  refuseUndrawable("tasks", plan.tasks.length);
  plan.graph.enforceEdgeLimit();
  const graph = planGraph(plan);
  refuseUndrawable("dependencies", graph.edges.length);
  const findings = groupBy(plan.findings, ({ task }) => task);
  const implied = groupBy(impliedEdges(graph), ({ to }) => to);
  const count = (state: Task["state"]) => plan.tasks.filter((task) => task.state === state && !task.parent).length;
  return {
    name,
    summary: { ...summarize(plan), done: count("done"), held: count("held") },
    tasks: plan.tasks.map((task) => ({
      ...taskView(plan, task, findings.get(task) ?? [], locate),
      comesAfter: implied.get(task.id)?.map(({ from }) => from) ?? [],
    })),
    graph,
    criticalPath: criticalPath(plan).map(({ task }) => task.id),
    cap: Number.isFinite(plan.cap) ? plan.cap : undefined,
    editable: plan.list.editor !== undefined,
    canAssumeDisjoint: !formatOf(plan.list).traits.scopesAreRequired && plan.tasks.some(isUnscoped),
    canRunInParallel: plan.list.orderIsAssumed === true && !statesOrder(plan),
  };
}

function refuseUndrawable(what: keyof typeof DRAWABLE, count: number): void {
  if (count <= DRAWABLE[what]) return;
  const limit = DRAWABLE[what].toLocaleString("en-US");
  throw new Refusal(
    `A graph holds at most ${limit} ${what}. "orchplan plan" still writes this plan as YAML, JSON or text.`,
  );
}

/** The arrows of every level that stand for the order of the file. */
const impliedEdges = ({ edges, columns }: Graph): Edge[] => [
  ...edges.filter(({ style, written }) => style !== "dashed" && !written),
  ...columns.flatMap(({ cards }) => cards.flatMap(({ inner }) => (inner ? impliedEdges(inner.graph) : []))),
];

const isUnscoped = (task: Task): boolean =>
  !hasScope(task) && !task.done && !task.source.parallel && task.subtasks.length === 0;

function taskView(
  plan: CheckedPlan,
  task: Task,
  findings: readonly Finding[],
  locate: Locate,
): Omit<TaskView, "comesAfter"> {
  const { id, parent, source } = task;
  const { sentence, other, ours, theirs } = why(plan, task);
  const placement = plan.placements.get(task);
  const clash =
    other && placement?.reason.kind === "lock"
      ? [
          { task: id, entry: ours ?? NO_SCOPE },
          { task: other.id, entry: theirs ?? NO_SCOPE },
        ]
      : undefined;
  const { uri, span } = locate(source.span);
  return {
    id,
    title: task.title,
    uri,
    span: { start: span.start, end: span.end },
    head: locate(source.head).span.start,
    parent: parent?.id,
    role: task.role,
    workstream: source.workstream,
    place: columnOf(plan, task) + (parent && placement ? ` of ${parent.id}` : ""),
    done: task.done,
    reason: { text: sentence, clash },
    dependsOn: unique(task.dependsOn.flatMap(({ targets }) => targets.map((target) => target.id))),
    locks: locksOf(plan, task),
    problems: findings.map(({ code, severity, message }) => ({ code, severity, message })),
  };
}

/** An orchestrator's scope may only repeat its subtasks', and a finished task locks nothing. */
function locksOf({ assumeDisjoint }: CheckedPlan, task: Task): LockView[] {
  if (isUnscoped(task) && !assumeDisjoint) return [{ entry: NO_SCOPE, prefixes: [EVERYTHING] }];
  if (task.scope.origin === "subtasks") return [];
  return task.scope.entries.map(({ path, prefixes, shared }) => ({
    entry: path,
    prefixes: task.done ? [] : prefixes,
    isShared: shared,
  }));
}
