// Writes a plan's ticks: into the commit that lands a task, and into the user's checkout for `end --tick`.
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import type { Analysis, CheckedPlan } from "../../planner";
import { closingCommandOf, type RunPlace, type RunPlanOptions, takesTicks, taskLike, ticksOf } from "../../runner";
import { pathFrom, realPathOf } from "../git/repository";
import { readDocument } from "../node/diskWorkspace";
import { openDocument } from "../node/loader";
import { encodeLike } from "../node/textFile";

export interface PlanPlace extends Omit<RunPlace, "checkout"> {
  readonly planOptions?: RunPlanOptions;
}

interface NamedTask {
  readonly id: string;
  readonly title: string;
  /** Its agent's report, from which a missing GSD summary is made. */
  readonly report?: string;
}

function openIn(top: string, place: PlanPlace): { analysis: Analysis; plan: CheckedPlan } | undefined {
  const path = join(top, place.file);
  if (!existsSync(path)) return undefined;
  const { analysis } = openDocument({ path, root: join(top, place.root) }, place.planOptions);
  const plan = analysis.plans[place.list - 1];
  return plan && { analysis, plan };
}

/**
 * Ticks a task in a checkout of OrchPlan's own, and gives the paths that it wrote, from the top. It writes nothing if
 * that checkout lacks the plan or the task, or if the format takes no ticks.
 */
export function tickIn(top: string, place: PlanPlace, named: NamedTask): string[] {
  const opened = openIn(top, place);
  const task = opened && taskLike(opened.plan, named);
  if (!task) return [];
  return ticksOf(opened.analysis, opened.plan, [{ task, report: named.report }], new Date()).flatMap(
    ({ path, text }) => {
      // A plan may be a link, which can lead out of the checkout.
      const fromTop = pathFrom(realPathOf(top), realPathOf(path));
      const bytes = existsSync(path) ? encodeLike(readDocument(path), text) : text;
      if (bytes === undefined || /^(\.\.\/|[a-z]:)/i.test(fromTop)) return [];
      writeFileSync(path, bytes);
      return fromTop;
    },
  );
}

export interface TicksForEnd {
  /** The ids of the tasks that were ticked. */
  readonly ticked: string[];
  /** The files that were written, from the top. */
  readonly files: string[];
  readonly warnings: string[];
}

/** Ticks tasks in the user's checkout. A file that cannot be written is a refusal, so that the run is not forgotten. */
export async function ticksForEnd(top: string, place: PlanPlace, named: readonly NamedTask[]): Promise<TicksForEnd> {
  const opened = openIn(top, place);
  if (!opened)
    throw new Refusal(
      `${place.file} holds no plan now, so nothing can be ticked. Put it back, or end the run without --tick.`,
    );
  const { analysis, plan } = opened;
  const open = named.flatMap((each) => {
    const task = taskLike(plan, each);
    return task && !task.done ? { task, report: each.report } : [];
  });
  const tasks = open.map(({ task }) => task);
  if (tasks.length > 0 && !takesTicks(plan.list)) {
    const command = closingCommandOf(plan.list, analysis.sources, tasks);
    const warning = command
      ? `beads keeps a database, so its file was not ticked. Run: ${command}`
      : `${place.file} was not ticked, since its boxes count only under "skip_done: true". Add that line to the list.`;
    return { ticked: [], files: [], warnings: [warning] };
  }
  const { replaceTextFile, writeWholeFile } = await import("../node/fileWriter");
  const changes = ticksOf(analysis, plan, open, new Date());
  for (const { path, text } of changes) {
    const read = analysis.sources.fileNamed(path);
    await (read ? replaceTextFile(path, read.text, text) : writeWholeFile(path, text));
  }
  const files = changes.map(({ path }) => pathFrom(top, resolve(path)));
  return { ticked: tasks.map(({ id }) => id), files, warnings: [] };
}

/** `bd close ID…` for those of the tasks that beads still has open. Nothing for any other format. */
export function closingCommand(analysis: Analysis, plan: CheckedPlan, ids: readonly string[]): string | undefined {
  const open = plan.tasks.filter(({ id, source }) => ids.includes(id) && source.state !== "done");
  return closingCommandOf(plan.list, analysis.sources, open);
}
