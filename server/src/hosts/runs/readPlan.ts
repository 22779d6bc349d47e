import { statSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../base/refusal";
import { type Analysis, type CheckedPlan, requirePlan } from "../../planner";
import { type JournalState, mergeSettings, type PlanReading, type RunPlanOptions } from "../../runner";
import { branchOfCheckout } from "../git";
import { pathFrom } from "../git/repository";
import { withPlace } from "../node/loader";
import { configPathsOf, type Run } from "./openRun";
import { planThatCounts } from "./planThatCounts";

export interface RunPlan extends PlanReading {
  readonly written: CheckedPlan;
  readonly analysis: Analysis;
  /** The absolute path of the task file. */
  readonly file: string;
  /** Present while the checkout is on another branch, and the run goes by the plan that it last read. */
  readonly keptBecause?: string;
}

/** The stored options, under those that the caller gave. */
export function planOptionsOf(run: Run, journal: JournalState | undefined): RunPlanOptions {
  const finite = (value: number | undefined) => (value === Infinity ? Number.MAX_SAFE_INTEGER : value);
  const given = { ...run.planOptions, cap: finite(run.planOptions.cap), maxTasks: finite(run.planOptions.maxTasks) };
  return mergeSettings<RunPlanOptions>(given, journal?.planOptions);
}

/** The plan that counts: the file as it is on disk in the checkout where the run began, on the branch where it began. */
export function readPlan(run: Run, journal: JournalState | undefined): RunPlan {
  const file = join(run.checkout, run.file);
  const place = { ...run, planOptions: planOptionsOf(run, journal) };
  const { analysis, warning: keptBecause } = planThatCounts(place, journal?.planBranch);
  const fromRoot = (path: string): string => pathFrom(join(run.checkout, run.root), path);
  const { sources } = analysis;
  const paths = { planFiles: sources.files.map(({ path }) => fromRoot(path)), fromRoot, root: run.root };
  try {
    return { analysis, written: requirePlan(analysis, run.list), sources, paths, file, keptBecause };
  } catch (error) {
    throw error instanceof Refusal ? withPlace({ path: file, analysis, projects: undefined }, error) : error;
  }
}

/** The files from which a plan was read. */
export const inputsOf = (run: Run, { file, sources }: RunPlan): string[] => [
  file,
  ...sources.files.map(({ path }) => path),
  ...configPathsOf(run),
];

/** Changes whenever the plan that counts may have. */
export function stampOf(run: Run, inputs: readonly string[]): string {
  const stamps = inputs.map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && [stats.ino, stats.size, stats.ctimeMs];
  });
  return JSON.stringify([branchOfCheckout(run), stamps]);
}
