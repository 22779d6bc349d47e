import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import { plural, quote } from "../../base/text/words";
import { analyze, type CheckedPlan } from "../../planner";
import { type ChangedTaskFile, requireTask, rulesOf, type ScopeReport, type Situation, verify } from "../../runner";
import { changesFromRoot, fileAt, netChanges, parentsOfNextCommit, pathFromRoot, sortedByPath } from "../git/checkout";
import { commitOf, git, gitAnswer } from "../git/git";
import { readStatus } from "../git/gitStatus";
import type { OpenedPlan } from "./loader";
import { NO_FILE, Projects } from "./projects";
import { pathFrom, realPathOf, type Worktree, worktreeOf } from "../git/repository";
import { ScratchObjects } from "../git/scratchObjects";

export interface Verification extends ScopeReport {
  /** The folder whose changes were read. Paths count from it. */
  root: string;
  /** The commit at which the work left the base, or null if commits were not looked at. */
  base: string | null;
}

interface Target {
  readonly id: string;
  readonly root?: string;
  readonly base?: string;
}

/** Outside a run: compares what git says has changed in the project with the scope of one task. */
export async function verifyCheckout(
  opened: OpenedPlan,
  situation: Situation,
  { id, root, base }: Target,
): Promise<Verification> {
  const task = requireTask(situation.states.plan, id);
  const folder = new Projects(root).rootOf(opened.path);
  const top = (await git(folder, ["rev-parse", "--show-toplevel"])).replace(/\r?\n$/, "");
  const worktree = worktreeOf(top);
  if (!worktree) throw new Refusal(`${top} has no .git that leads to its repository`);
  const rootFromTop = pathFrom(worktree.top, realPathOf(folder));
  const status = await readStatus(worktree);
  const fork = base === undefined ? undefined : await forkPoint(top, base, parentsOfNextCommit(worktree, status));
  // Without a base, the question is what the next commit could hold, so a staged change counts by itself.
  const fromTop =
    fork === undefined
      ? sortedByPath(status.entries)
      : await ScratchObjects.during(worktree.commonFolder, (scratch) => netChanges(worktree, status, fork, scratch));

  const taskFile = taskFileIn(worktree, opened);
  const changedTaskFile = async (path: string): Promise<ChangedTaskFile> => {
    const planAt = async (commit: string): Promise<CheckedPlan | undefined> =>
      analyze((await fileAt(top, commit, path)) ?? "", opened.analysis.options).plans[opened.listNumber - 1];
    return {
      path: pathFromRoot(rootFromTop, path),
      before: await planAt(fork ?? "HEAD"),
      committed: await planAt("HEAD"),
    };
  };
  const isChanged = taskFile !== undefined && fromTop.some(({ path }) => path === taskFile);
  const report = verify(
    situation.states.plan,
    task,
    changesFromRoot(rootFromTop, fromTop),
    rulesOf(situation, task),
    isChanged ? await changedTaskFile(taskFile) : undefined,
  );

  const here = root === undefined ? worktreeOf(".") : undefined;
  if (here?.commonFolder === worktree.commonFolder && here.top !== worktree.top)
    report.warnings.push(`This read the task file's worktree, ${worktree.top}. For another, give it as the root.`);
  if (fromTop.length === 0)
    report.warnings.push(
      base === undefined
        ? "Nothing is uncommitted. To verify commits, give the base that the work started from."
        : noChangeWarning(base, worktree.top),
    );
  if (base !== undefined) report.warnings.push(...(await staleBaseWarnings(top, base)));
  return { ...report, root: folder, base: fork ?? null };
}

/** The list may be read from one worktree and the work done in another, which has its own copy. */
function taskFileIn({ commonFolder }: Worktree, { path }: OpenedPlan): string | undefined {
  const folder = realPathOf(dirname(resolve(path)));
  const home = path === NO_FILE ? undefined : worktreeOf(folder);
  return home?.commonFolder === commonFolder ? pathFrom(home.top, join(folder, basename(path))) : undefined;
}

/** The commit at which the work left `base`, so that what `base` has gained since is not taken for its work. */
async function forkPoint(top: string, base: string, parents: readonly string[]): Promise<string> {
  if (parents.length === 0) throw new Refusal(`there is no commit yet to compare with ${quote(base)}; give no base`);
  const commit = await commitOf(top, base);
  if (!commit) throw new Refusal(`the base ${quote(base)} is no branch, tag or commit of ${top}`);
  const fork = await gitAnswer(top, ["merge-base", commit, ...parents]);
  if (!fork) throw new Refusal(`${quote(base)} and HEAD have no commit in common; a shallow clone must fetch more`);
  return fork;
}

export const noChangeWarning = (base: string, top: string): string =>
  `Nothing in ${top} differs from ${base}, so there was no work to verify.`;

/** Work that has taken in the upstream's commits would be blamed for those that the base lacks. */
export async function staleBaseWarnings(folder: string, base: string): Promise<string[]> {
  const upstream = await gitAnswer(folder, [
    "rev-parse",
    "--verify",
    "--quiet",
    "--abbrev-ref",
    "--end-of-options",
    `${base}@{upstream}`,
  ]);
  const behind =
    upstream &&
    Number(await gitAnswer(folder, ["rev-list", "--count", "--end-of-options", `${base}..${base}@{upstream}`, "--"]));
  return behind
    ? [
        `${base} is ${plural(behind, "commit")} behind ${upstream}. If the work has those, they count as its changes: update ${base}.`,
      ]
    : [];
}
