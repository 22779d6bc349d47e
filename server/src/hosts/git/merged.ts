// Whether a task's work reached the base without OrchPlan: merged by hand, rebased or squashed.
import { posix } from "node:path";
import type { Change, WorkRecord } from "../../runner";
import { gitAnswer } from "./git";
import type { Worktree } from "./repository";
import type { Inspection } from "./inspection";
import { trialMerge } from "./trialMerge";

const MOST_CANDIDATES = 8;
const MOST_PATHS = 50;

interface Work {
  readonly worktree: Worktree | undefined;
  readonly branch: string | null;
  readonly tip: string;
  readonly since: string;
  readonly changes: readonly Change[];
  readonly snapshot: () => Promise<string>;
}

const linesOf = (output: string | undefined): string[] => output?.match(/.+/g) ?? [];

export async function hasReachedBase(context: Inspection, record: WorkRecord, work: Work): Promise<boolean> {
  const { run, baseTip, scratch } = context;
  if (work.changes.length === 0) return work.since !== record.startCommit && hasOwnCommitOnBase(context, record, work);
  const changedOnBase = new Set((await context.baseChangesSince(work.since)).map(({ path }) => path));
  if (!work.changes.every(({ path }) => changedOnBase.has(path))) return false;

  // The base may have changed the same lines again since, so it is enough that one of its commits had all the work.
  const paths = work.changes.slice(0, MOST_PATHS).map(({ path }) => posix.join(run.root, path));
  const log = [
    "--literal-pathspecs",
    "rev-list",
    "--no-commit-header",
    "--format=%H %T",
    `${work.since}..${baseTip}`,
    "--",
    ...paths,
  ];
  const commits = linesOf(await gitAnswer(run.anyFolder, log));
  for (const line of new Set([...commits.slice(0, 1), ...commits.slice(-MOST_CANDIDATES)])) {
    const [commit = "", tree] = line.split(" ");
    const merge = await trialMerge(work.worktree?.top ?? run.checkout, commit, await work.snapshot(), scratch);
    if (merge.isClean && merge.tree === tree) return true;
  }
  return false;
}

/** A branch that was merged and one that only caught up with the base look the same. Only the reflog tells who committed. */
async function hasOwnCommitOnBase(
  { run }: Inspection,
  { startCommit }: WorkRecord,
  { worktree, branch, since }: Work,
): Promise<boolean> {
  const ref = worktree || branch === null ? "HEAD" : `refs/heads/${branch}`;
  const [reflog, gained] = await Promise.all([
    gitAnswer(worktree?.top ?? run.anyFolder, [
      "log",
      "--walk-reflogs",
      "--no-show-signature",
      "--format=%H %gs",
      ref,
      "--",
    ]),
    gitAnswer(run.anyFolder, ["rev-list", "--no-merges", `${startCommit}..${since}`, "--"]),
  ]);
  const onBase = new Set(linesOf(gained));
  const madeHere = /^(\w+) (commit|cherry-pick|am|revert|[^:]*\((pick|continue|reword|squash|fixup)\))[ :]/;
  return linesOf(reflog).some((line) => onBase.has(madeHere.exec(line)?.[1] ?? ""));
}

/** After a merge by hand, people delete the branch. Git's message for the merge, or the base's reflog, still names it. */
export async function wasMergedByName(
  { run, base, baseTip }: Inspection,
  { branch, startCommit }: WorkRecord,
): Promise<boolean> {
  if (branch === null) return false;
  const log = ["log", "--no-show-signature"];
  const [commits, reflog] = await Promise.all([
    gitAnswer(run.anyFolder, [...log, "--format=%H %s", `${startCommit}..${baseTip}`, "--"]),
    gitAnswer(run.anyFolder, [...log, "--walk-reflogs", "--format=%H %gs", `refs/heads/${base}`, "--"]),
  ]);
  const gained = new Set(linesOf(commits).map((line) => line.split(" ", 1)[0]));
  return [...linesOf(commits), ...linesOf(reflog)].some((line) => {
    const [commit, verb, ...words] = line.split(/[\s':]+/);
    return (
      gained.has(commit) && verb?.toLowerCase() === "merge" && words.some((word) => `/${word}`.endsWith(`/${branch}`))
    );
  });
}
