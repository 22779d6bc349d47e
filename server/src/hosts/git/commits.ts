// The commits that a landing makes. All but the last are made in the task's worktree, with the user's hooks.
import { join } from "node:path";
import { series } from "../../base/text/words";
import type { TaskRecord, WorkRecord } from "../../runner";
import type { TaskFailure } from "../../protocol/run";
import { pathFromRoot } from "./checkout";
import { gitAnswer, fieldsOf, git, type GitResult, tryGit } from "./git";
import { readStatus, stage, type StatusEntry } from "./gitStatus";
import type { Worktree } from "./repository";
import { changeTask } from "../runs/changeRun";
import { hasConflictMarkers, type InspectedWork, statusOfWork } from "./inspectWork";
import type { Run } from "../runs/openRun";
import { lastLines } from "../runs/shell";

/** Git that is killed half way leaves lock files behind, which only a person may delete. */
const WRITES = { writes: true, mustComplete: true };

const MARKER = "^(<{7}|>{7}) ";

const refusedCommit = (text: string, { output, errors }: GitResult): TaskFailure => ({
  kind: "commit",
  text,
  output: lastLines(output + errors),
});

/** It commits even if nothing is left, so that the user's hooks see the message under which the work lands. */
export async function commitWhatIsLeft(
  worktree: Worktree,
  work: WorkRecord,
  { uncommitted, ticked, since, changes, tip }: InspectedWork & { since: string },
  message: string,
): Promise<TaskFailure | { tip: string }> {
  const { top } = worktree;
  if (tip !== undefined && changes.length + uncommitted.length + ticked.length === 0) return { tip };
  await stage(top, uncommitted, WRITES);
  if (ticked.length > 0)
    await git(
      top,
      ["--literal-pathspecs", "restore", "--staged", "--worktree", `--source=${since}`, "--", ...ticked],
      WRITES,
    );
  const result = await tryGit(top, ["commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--file=-"], {
    ...WRITES,
    input: message,
  });
  if (!result.ok) return refusedCommit("Git or one of its hooks refused the commit. Mend what it names.", result);
  const { head = "", entries } = await statusOfWork(worktree, work);
  if (entries.length === 0) return { tip: head };
  const paths = series(entries.map(({ path }) => path));
  return {
    kind: "commit",
    text: `A hook or a process changed ${paths} during the commit. Look at the change, then finish again.`,
  };
}

/** A conflict is left open in the worktree, for the worker to resolve. */
export async function mergeBase(
  run: Run,
  task: TaskRecord,
  worktree: Worktree,
  base: string,
  baseTip: string,
): Promise<TaskFailure | { tip: string }> {
  const { top } = worktree;
  await changeTask(run, task.key, {}, { markedConflicts: undefined });
  if (task.work) task.work.markedConflicts = undefined;
  const flags = ["--quiet", "--ff", "--commit", "--no-squash", "--no-edit", "--no-autostash", "--no-verify-signatures"];
  const result = await tryGit(top, ["merge", ...flags, "-m", `Merge branch '${base}'`, baseTip], WRITES);
  if (result.ok) return { tip: (await git(top, ["rev-parse", "--verify", "HEAD"])).trim() };
  const { entries } = await readStatus(worktree);
  const unmerged = entries.filter(({ isUnmerged }) => isUnmerged).map(({ path }) => path);
  if (unmerged.length === 0)
    return refusedCommit(`Git could not merge ${base} into the worktree. Mend what it names.`, result);

  const markedConflicts = await noteMarkedConflicts(run, task, entries);
  const named = (paths: readonly string[]): string =>
    series(
      paths.map((path) => pathFromRoot(run.root, path)),
      "and",
      20,
    );
  const unmarked = unmerged.filter((path) => !markedConflicts.includes(path));
  const sentences = [
    `It conflicts with ${base} in ${named(unmerged)}. The merge is open in ${top}.`,
    markedConflicts.length > 0 && "Keep what both sides meant, and take the conflict markers out.",
    unmarked.length > 0 && `There are no markers in ${named(unmarked)}, so settle each with "git add" or "git rm".`,
  ];
  return { kind: "conflict", text: sentences.filter(Boolean).join(" ") };
}

/** Stores, and gives, the unmerged files in which conflict markers have been seen. */
export async function noteMarkedConflicts(
  run: Run,
  { key, work }: TaskRecord,
  entries: readonly StatusEntry[],
): Promise<string[]> {
  const isMarked = (path: string): boolean =>
    work !== undefined &&
    (work.markedConflicts?.includes(path) === true || hasConflictMarkers(join(work.worktree, path)));
  const markedConflicts = entries
    .filter(({ isUnmerged, path }) => isUnmerged && isMarked(path))
    .map(({ path }) => path);
  await changeTask(run, key, {}, { markedConflicts });
  return markedConflicts;
}

/** The files that have more conflict markers at `tip` than on the base. */
export async function filesWithNewMarkers(top: string, baseTip: string, tip: string): Promise<string[]> {
  const search = [
    "diff-tree",
    "-r",
    "-z",
    "--name-only",
    "--text",
    "--diff-filter=AM",
    `-G${MARKER}`,
    baseTip,
    tip,
    "--",
  ];
  const countAt = async (commit: string, path: string): Promise<number> =>
    (await gitAnswer(top, ["cat-file", "blob", `${commit}:${path}`]))?.match(new RegExp(MARKER, "gm"))?.length ?? 0;
  const marked: string[] = [];
  for (const path of fieldsOf(await git(top, search)))
    if ((await countAt(tip, path)) > (await countAt(baseTip, path))) marked.push(path);
  return marked;
}

/** One commit on the base, with the very tree that was checked, and the message as the user's hooks left it. */
export async function squashCommit(
  top: string,
  { tip, baseTip, messageFrom }: { tip: string; baseTip: string; messageFrom: string },
): Promise<string> {
  const [message, signs] = await Promise.all([
    git(top, ["log", "-1", "--no-show-signature", "--format=format:%B", messageFrom, "--"]),
    gitAnswer(top, ["config", "--type=bool", "commit.gpgSign"]),
  ]);
  const args = ["commit-tree", ...(signs === "true" ? ["-S"] : []), "-p", baseTip, `${tip}^{tree}`];
  return (await git(top, args, { writes: true, input: message })).trim();
}
