import { basename, dirname } from "node:path";
import { type Analysis, analyze, type CheckedPlan } from "../../planner/analysis";
import { type ChangedTaskFile, type Verdict, verify } from "../../planner/run/verify";
import { requireTask } from "../../planner/output/explanation";
import { Checkout } from "./checkout";
import { Projects } from "./documents";

export interface Verification extends Verdict {
  /** The folder whose changes were read. Paths count from it. */
  root: string;
  /** The commit at which the work left the base, or null if commits were not looked at. */
  base: string | null;
}

interface Target {
  /** Absent if the list came from no file. */
  readonly file?: string;
  readonly id: string;
  readonly root?: string;
  readonly base?: string;
}

/** Compares what git says has changed in the project with the scope of one task. */
export function verifyCheckout(
  { analysis, plan }: { analysis: Analysis; plan: CheckedPlan },
  { file, id, root, base }: Target,
): Verification {
  const task = requireTask(plan, id);
  const checkout = new Checkout(new Projects(root).rootOf(file ?? "-"));
  const fork = base === undefined ? undefined : checkout.forkPoint(base);
  const changes = checkout.changes(fork);

  const changedTaskFile = (file: string): ChangedTaskFile | undefined => {
    // The list may be read from one worktree and the work done in another, which has its own copy.
    const folder = checkout.related(dirname(file));
    const fromTop = `${folder?.prefix ?? ""}${basename(file)}`;
    const path = checkout.fromTop(fromTop);
    if (!folder || !changes.some((change) => change.path === path)) return undefined;
    const planAt = (commit: string): CheckedPlan | undefined =>
      analyze(checkout.read(commit, fromTop) ?? "", analysis.options).plans[analysis.plans.indexOf(plan)];
    return { path, before: planAt(fork ?? "HEAD"), committed: planAt("HEAD") };
  };
  const verdict = verify(plan, task, changes, file === undefined ? undefined : changedTaskFile(file));

  const here = root === undefined ? checkout.related(".") : undefined;
  if (here && here.top !== checkout.top)
    verdict.warnings.push(`This read the task file's worktree, ${checkout.top}. For another, give it as the root.`);
  if (changes.length === 0 && base === undefined)
    verdict.warnings.push("Nothing is uncommitted. To verify commits, give the base that the work started from.");
  return { ...verdict, root: checkout.folder, base: fork ?? null };
}
