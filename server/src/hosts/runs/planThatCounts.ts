// The plan of a run must not change because the user switched branch, so the run keeps a copy of what it last read.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { threadId } from "node:worker_threads";
import { type Analysis, type AnalysisOptions, analyze, type PlanWorkspace } from "../../planner";
import { branchOfCheckout } from "../git";
import { pathFrom, worktreeAt } from "../git/repository";
import { diskWorkspace } from "../node/diskWorkspace";
import { openDocument } from "../node/loader";
import { Projects } from "../node/projects";
import type { Run } from "./openRun";

const PLAN_COPY_FILE = "plan.json";

/** git rewrites the files first and moves `HEAD` last. This is long enough for the step between the two. */
const SWITCH_MS = 30;

/** All that the readers were given. Paths count from the top of the checkout. */
interface PlanCopy {
  readonly document: string;
  readonly texts: Record<string, string | null>;
  readonly listings: Record<string, readonly string[]>;
  /** What the project file said. */
  readonly settings: AnalysisOptions;
}

export interface CountingPlan {
  readonly analysis: Analysis;
  /** Present while the copy counts: a sentence that says so. */
  readonly warning?: string;
}

/** The plan on disk while the checkout is on `planBranch`, and else the copy. It starts no process. */
export function planThatCounts(run: Run, planBranch: string | undefined): CountingPlan {
  const request = { path: join(run.checkout, run.file), root: join(run.checkout, run.root) };
  if (planBranch === undefined) return { analysis: openDocument(request, run.planOptions).analysis };
  const copyFile = join(run.folder, PLAN_COPY_FILE);
  const stored = existsSync(copyFile) ? readFileSync(copyFile, "utf8") : undefined;
  const isAway = (): boolean => branchOfCheckout(run) !== planBranch;
  const onDisk = new Projects(request.root).optionsFor(request.path);
  const { path, files } = onDisk;
  const settings = { ...onDisk, path: undefined, files: undefined, workspace: undefined };

  const fromCopy = (text: string): CountingPlan => {
    const copy = JSON.parse(text) as PlanCopy;
    const options = { ...copy.settings, ...run.planOptions, path, files, workspace: replaying(copy, run.checkout) };
    return {
      analysis: analyze(copy.document, options),
      warning: `Your checkout is not on ${planBranch}, so the run keeps ${run.file} as it last read it there. Switch back to change the plan.`,
    };
  };
  if (stored !== undefined && isAway()) return fromCopy(stored);

  const seen: Pick<PlanCopy, "texts" | "listings"> = { texts: {}, listings: {} };
  let analysis: Analysis;
  try {
    ({ analysis } = openDocument(request, { ...run.planOptions, workspace: recording(seen, run.checkout) }));
  } catch (error) {
    if (stored !== undefined && hasJustSwitched(run.checkout, isAway)) return fromCopy(stored);
    throw error;
  }
  const copy = JSON.stringify(
    { document: analysis.document?.text ?? "", ...seen, settings } satisfies PlanCopy,
    withFiniteNumbers,
  );
  if (copy === stored) return { analysis };
  if (stored !== undefined && hasJustSwitched(run.checkout, isAway)) return fromCopy(stored);
  if (analysis.plans.length > 0 && !isAway()) store(copyFile, copy);
  return { analysis };
}

const withFiniteNumbers = (_key: string, value: unknown): unknown =>
  value === Infinity ? Number.MAX_SAFE_INTEGER : value;

/** Whether the files that were just read may be those of another branch. */
function hasJustSwitched(checkout: string, isAway: () => boolean): boolean {
  const gitFolder = worktreeAt(checkout)?.gitFolder ?? checkout;
  const isBusy = (): boolean => ["index.lock", "HEAD.lock"].some((name) => existsSync(join(gitFolder, name)));
  const sleep = (): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SWITCH_MS);
  // A lock that a killed git left behind must not freeze the plan.
  for (let waits = 0; waits < 100 && isBusy(); waits++) sleep();
  sleep();
  return isAway();
}

const recording = (seen: Pick<PlanCopy, "texts" | "listings">, checkout: string): PlanWorkspace => ({
  read(path) {
    const text = diskWorkspace.read(path);
    seen.texts[pathFrom(checkout, path)] = text ?? null;
    return text;
  },
  list: (folder) => (seen.listings[pathFrom(checkout, folder)] = diskWorkspace.list(folder)),
});

/** What no reader asked for, such as a brief's companion files, comes from the disk. */
const replaying = ({ texts, listings }: PlanCopy, checkout: string): PlanWorkspace => ({
  read(path) {
    const text = texts[pathFrom(checkout, path)];
    return text === undefined ? diskWorkspace.read(path) : (text ?? undefined);
  },
  list: (folder) => listings[pathFrom(checkout, folder)] ?? diskWorkspace.list(folder),
});

function store(copyFile: string, copy: string): void {
  const temporary = `${copyFile}.${process.pid}-${threadId}`;
  try {
    writeFileSync(temporary, copy);
    renameSync(temporary, copyFile);
  } catch {
    // A sandbox may not write there, and the run may just have ended. The runner's next look stores it.
    if (existsSync(temporary)) rmSync(temporary);
  }
}
