import { flatten } from "../../base/collections";
import { noFiles, type ProjectFiles } from "../project/projectFiles";
import type { TaskList } from "../formats/taskList";
import { findOmissions, type Omission } from "./blocking";
import { type KeptOutcomes, outcomeOf } from "./contest";
import { type Cycle, findCycles } from "./cycles";
import { DependencyGraph } from "./dependencies";
import { type Level, type Placement, scheduleLevel } from "./level";
import { promoteSubtasks } from "./promotion";
import { type Resolved, resolve, type ResolveOptions } from "./resolve";
import { settleOrchestrators } from "./state";
import { type Task, withSubtasks } from "./task";

export interface PlanOptions extends ResolveOptions {
  /** These two beat the list's directives. `Infinity` is `auto`. */
  readonly cap?: number;
  readonly maxTasks?: number;
  /** Applies where the list gives no `cap`. */
  readonly defaultCap?: number;
  /** Lets tasks without a scope share a wave. */
  readonly assumeDisjoint?: boolean;
  /** These two come from the project file, and concern only runs. */
  readonly protected?: readonly string[];
  readonly setupInputs?: readonly string[];
  /** The ids that an earlier plan left out for `maxTasks`. They stay out, and no other task is cut. */
  readonly pastMaxTasks?: ReadonlySet<string>;
  readonly kept?: { readonly outcomes: KeptOutcomes };
}

/** One list, resolved and scheduled. Every task has either a placement or an omission. */
export interface Plan extends Resolved {
  readonly list: TaskList;
  /** What it was planned with. */
  readonly options: PlanOptions;
  readonly files: ProjectFiles;
  readonly cap: number;
  readonly maxTasks: number;
  readonly assumeDisjoint: boolean;
  readonly graph: DependencyGraph;
  readonly cycles: readonly Cycle[];
  readonly top: Level;
  /** The waves inside each scheduled orchestrator. */
  readonly inner: ReadonlyMap<Task, Level>;
  readonly placements: ReadonlyMap<Task, Placement>;
  readonly omissions: ReadonlyMap<Task, Omission>;
}

export const planList = (list: TaskList, options: PlanOptions = {}): Plan =>
  schedule(list, resolve(list, options), options);

/**
 * The same list, planned as before but for `changes`. States are laid over the earlier ones. `adjust` may alter the
 * new tasks before they are scheduled, to try out an edit.
 */
export function replan(plan: Plan, changes: PlanOptions, adjust?: (tasks: readonly Task[]) => void): Plan {
  const states = new Map([...(plan.options.states ?? []), ...(changes.states ?? [])]);
  const options = { ...plan.options, ...changes, states, kept: undefined };
  const resolved = resolve(plan.list, options);
  adjust?.(resolved.tasks);
  return schedule(plan.list, resolved, options);
}

function schedule(list: TaskList, { tasks, ids, usesOf }: Resolved, options: PlanOptions): Plan {
  const { files = noFiles, assumeDisjoint = false } = options;
  const cap = options.cap ?? list.directives.cap ?? options.defaultCap ?? Infinity;
  const maxTasks = options.maxTasks ?? list.directives.maxTasks ?? Infinity;
  const { graph, cycles } = connect(tasks);
  settleOrchestrators(tasks, graph, options.states);
  const omissions = findOmissions(tasks, graph, cycles);

  const wanted = new Set<Task>();
  for (const task of tasks.filter(({ relatedTo }) => relatedTo.length > 0))
    for (const { targets } of task.relatedTo) for (const target of targets) if (target !== task) wanted.add(target);
  const levelOf = (siblings: readonly Task[]): Level =>
    scheduleLevel(
      siblings.filter((task) => !omissions.has(task)),
      {
        graph,
        cap,
        assumeDisjoint,
        wanted,
        decide: (contest) => outcomeOf(contest, `${list.name} ${siblings[0]?.id}`, options.kept?.outcomes),
      },
    );

  const whole = levelOf(tasks.filter((task) => !task.parent));
  const cut = placementsPast(maxTasks, whole, options.pastMaxTasks);
  const top = cut.length > 0 ? without(new Set(cut), whole) : whole;
  for (const task of cut.flatMap((placement) => withSubtasks(placement.task)))
    if (!omissions.has(task)) omissions.set(task, { reason: "max_tasks" });
  const orchestrators = tasks.filter((task) => task.agent === "orchestrator" && !omissions.has(task));
  const inner = new Map(orchestrators.map((task) => [task, levelOf(task.subtasks)]));
  const placements = new Map<Task, Placement>();
  for (const { waves } of [top, ...inner.values()])
    for (const wave of waves) wave.forEach((placement) => placements.set(placement.task, placement));
  return {
    list,
    options,
    files,
    cap,
    maxTasks,
    assumeDisjoint,
    tasks,
    ids,
    usesOf,
    graph,
    cycles,
    top,
    inner,
    placements,
    omissions,
  };
}

function connect(tasks: readonly Task[]): Pick<Plan, "graph" | "cycles"> {
  const graph = new DependencyGraph(tasks);
  const cycles = findCycles(tasks, graph);
  return promoteSubtasks(tasks, graph, cycles) ? connect(tasks) : { graph, cycles };
}

/** Whole waves from the first are kept, then the best ranked of the next. */
function placementsPast(count: number, { waves }: Level, known: ReadonlySet<string> | undefined): Placement[] {
  if (!known && count === Infinity) return [];
  const placements = flatten(waves);
  if (known) return placements.filter(({ task }) => known.has(task.id));
  return placements.length > count ? placements.sort((a, b) => a.wave - b.wave || a.rank - b.rank).slice(count) : [];
}

function without(cut: ReadonlySet<Placement>, level: Level): Level {
  const waves = level.waves.map((wave) => wave.filter((placement) => !cut.has(placement)));
  return { ...level, waves: waves.filter((wave) => wave.length > 0) };
}

export const levelsOf = (plan: Plan): Level[] => [plan.top, ...plan.inner.values()];

export const findTask = (plan: Plan, id: string): Task | undefined => plan.tasks.find((task) => task.id === id);

/** The innermost task whose text holds `offset`. */
export const taskAt = (plan: Plan, offset: number): Task | undefined =>
  plan.tasks.findLast(({ source }) => source.span.start <= offset && offset <= source.span.end);
