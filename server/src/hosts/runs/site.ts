// What the git layer is told about a run and its tasks.
import { posix } from "node:path";
import { isInWrittenScope, isOwnTick, type JournalState, rulesOf, type Situation } from "../../runner";
import { once } from "../../base/memo";
import type { Site, TaskView } from "../git";
import type { Run } from "./openRun";
import type { RunPlan } from "./readPlan";

/** Without `plan`, as when the task file is gone, only the plan's own path is known. */
export const siteOf = (run: Run, { base, settings }: JournalState, plan?: RunPlan): Site => ({
  ...run,
  base,
  setup: settings.setup || undefined,
  setupInputs: plan?.analysis.options.setupInputs ?? [],
  planFile: run.file,
  planFiles: plan?.paths.planFiles.map((path) => posix.join(run.root, path)) ?? [run.file],
});

export function taskViewOf(plan: RunPlan, situation: Situation, key: string): TaskView | undefined {
  const task = situation.states.tasks.get(key);
  if (!task) return undefined;
  const rules = once(() => rulesOf(situation, task));
  const { paths, analysis, written } = plan;
  return {
    id: task.id,
    isInWrittenScope: (path) => isInWrittenScope(rules(), written.files, path),
    recordFiles: (task.source.recordFiles ?? []).map((path) => paths.fromRoot(path)),
    // Where each task has a file of its own, ticks cannot conflict, so they land with the work.
    isOwnTick: (path, before, after) =>
      analysis.sources.folder === undefined &&
      paths.planFiles.includes(path) &&
      isOwnTick(task, before, after, analysis.options),
  };
}
