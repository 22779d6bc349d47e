// A plan as cards in columns: a column for each wave, then one for each kind of task that will not run.
import type { CheckedPlan } from "../analysis";
import { groupBy } from "../../base/collections";
import { criticalPath } from "../insight/summary";
import { why, whyAfter } from "../insight/why";
import type { Omission } from "../schedule/blocking";
import type { Dependency } from "../schedule/dependencies";
import type { Level } from "../schedule/level";
import { locksEverything } from "../schedule/locks";
import type { Task } from "../schedule/task";
import type { Card, Column, Edge, Graph } from "../../protocol/preview";
import { isFailure } from "../rules/findings";
import { plural, quote, series } from "../../base/text/words";

const ASIDES: Record<Omission["reason"], string> = {
  unknown_deps: "Not scheduled",
  cycle: "Not scheduled",
  blocked_task: "Not scheduled",
  held: "Held",
  max_tasks: "Past max_tasks",
  done: "Done",
};

const LEGEND = { solid: "dependency", dashed: "lock", broken: "cycle", emphasis: "critical path" };

/** So many characters of a path leave room on a card for the count of the others. */
const PATH_ROOM = 22;

/** The end of a path says more than its start. */
function endOf(path: string): string {
  const characters = Array.from(path);
  return characters.length > PATH_ROOM ? `…${characters.slice(1 - PATH_ROOM).join("")}` : path;
}

/** The title of the column that a task stands in. */
export function columnOf({ placements, omissions }: CheckedPlan, task: Task): string {
  const placement = placements.get(task);
  return placement ? `Wave ${placement.wave + 1}` : ASIDES[omissions.get(task)?.reason ?? "done"];
}

export function planGraph(plan: CheckedPlan): Graph {
  const path = criticalPath(plan).map(({ task }) => task);
  // One task alone is no path.
  const critical = new Map(path.length > 1 ? path.map((task, step) => [task, path[step - 1]]) : []);
  const warned = new Set(plan.findings.filter(isFailure).map(({ task }) => task));
  const onItself = groupBy(
    plan.graph.all.filter(({ from, to }) => from === to),
    ({ from }) => from,
  );

  function level(tasks: readonly Task[], scheduled: Level | undefined): Graph {
    const column = (title: string, members: readonly Task[], aside?: boolean): Column => ({
      title,
      note: plural(members.length, "task"),
      aside,
      cards: members.map(card),
    });
    const waves = (scheduled?.waves ?? []).map((wave, index) =>
      column(
        `Wave ${index + 1}`,
        wave.map(({ task }) => task),
      ),
    );
    const omitted = groupBy(tasks, (task) => columnOf(plan, task));
    const asides = [...new Set(Object.values(ASIDES))].flatMap((title) => {
      const members = omitted.get(title);
      return members ? column(title, members, true) : [];
    });
    return { columns: [...waves, ...asides], edges: tasks.flatMap(edgesInto) };
  }

  function card(task: Task): Card {
    const omission = plan.omissions.get(task);
    const [first, ...others] = task.scope.entries;
    const inner = plan.inner.get(task);
    const alone = !first && task.subtasks.length === 0 && locksEverything(plan.placements.get(task)?.locks ?? []);
    const waves = inner ? ` · ${plural(inner.waves.length, "wave")}` : "";
    return {
      id: task.id,
      label: task.id,
      title: task.title || task.id,
      tag: task.role,
      detail: first && (others.length > 0 ? `${endOf(first.path)} +${others.length}` : first.path),
      note: omission
        ? noteOn(omission, task)
        : task.state === "under-way"
          ? "Under way"
          : alone
            ? "No scope: runs alone"
            : undefined,
      state: omission ? STATES[omission.reason] : warned.has(task) ? "warning" : undefined,
      emphasis: critical.has(task) || undefined,
      inner:
        task.subtasks.length > 0
          ? { summary: plural(task.subtasks.length, "subtask") + waves, graph: level(task.subtasks, inner) }
          : undefined,
    };
  }

  function edgesInto(task: Task): Edge[] {
    const edges = new Map<Task, Edge>();
    const emphasis = (other: Task) => critical.get(task) === other || undefined;
    const omission = plan.omissions.get(task);
    const caught = new Set(omission?.reason === "cycle" ? omission.cycle.members : []);
    for (const step of [...withoutImplied(plan, task), ...(onItself.get(task) ?? [])]) {
      if (edges.has(step.to)) continue;
      edges.set(step.to, {
        from: step.to.id,
        to: task.id,
        style: step.to === task || caught.has(step.to) ? "broken" : "solid",
        description: step.reference
          ? `${step.task.id} depends on ${step.target.id}`
          : `${step.task.id} comes after ${step.target.id}. ${whyAfter(step.task, step.target)}`,
        emphasis: emphasis(step.to),
        written: step.reference && { task: step.task.id, dependency: step.target.id },
      });
    }
    const reason = plan.placements.get(task)?.reason;
    if (reason?.kind !== "lock") return [...edges.values()];
    const description = `${task.id}: ${why(plan, task).sentence}`;
    return [
      ...edges.values(),
      { from: reason.rival.id, to: task.id, style: "dashed", description, emphasis: emphasis(reason.rival) },
    ];
  }

  return {
    ...level(
      plan.tasks.filter(({ parent }) => !parent),
      plan.top,
    ),
    legend: LEGEND,
  };
}

/** Formats that order tasks by phase make each follow many. What follows from the rest anyway is not drawn. */
function withoutImplied({ graph }: CheckedPlan, task: Task): readonly Dependency[] {
  const waits = graph.prerequisitesOf(task);
  if (waits.every(({ reference }) => reference)) return waits;
  const indirect = new Set<Task>();
  for (const { to } of waits.toReversed()) {
    if (!indirect.has(to)) for (const further of graph.prerequisitesOf(to)) indirect.add(further.to);
  }
  return waits.filter(({ reference, to }) => reference ?? !indirect.has(to));
}

const STATES: Record<Omission["reason"], Card["state"]> = {
  held: "muted",
  unknown_deps: "broken",
  cycle: "broken",
  blocked_task: "muted",
  max_tasks: "muted",
  done: "muted",
};

/** The column's title says all that there is to say about a task that is done or cut. */
function noteOn(omission: Omission, task: Task): string | undefined {
  switch (omission.reason) {
    case "unknown_deps":
      return `Unknown id ${series(omission.references.map(({ token }) => quote(token.value)))}`;
    case "held":
      return task.heldBecause;
    case "cycle":
      return "Caught in a cycle";
    case "blocked_task":
      return `Blocked by ${quote(omission.by.id)}`;
    default:
      return undefined;
  }
}
