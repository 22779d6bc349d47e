import { type EditRules, editRulesOf, NO_FACTS, standingOf } from "../../runner";
import { configPathsOf, readPlan, runOf } from "../runs/openRun";
import { readRecord } from "../runs/store";

/** It does not ask git, so a neighbour that was merged by hand still counts as at work. `files` are those that it read. */
export function readEditRules(
  commonFolder: string,
  folder: string,
  key: string,
): { rules?: EditRules; files: string[] } {
  const record = readRecord(folder);
  if (!record) return { files: [] };
  const run = runOf(commonFolder, { folder, record });
  const { plan: written, analysis, paths, file } = readPlan(run, record);
  const { plan, records } = standingOf(written, record.tasks, NO_FACTS);
  const task = plan.tasks.find(({ id }) => records.get(id)?.key === key);
  const files = [file, ...analysis.sources.files.map(({ path }) => path), ...configPathsOf(run)];
  return { rules: task && editRulesOf(plan, task, paths), files };
}
