// Brings the base into a task's worktree, so that its agent sees what the queue saw.
import { join } from "node:path";
import { unique } from "../../../base/collections";
import type { TaskFailure } from "../../../protocol/run";
import type { Work } from "../../../runner";
import { lastLines } from "../../process/logs";
import { tipOf } from "../branches";
import { removeFile } from "../files";
import { asFields, git, isAncestor, outsideCauseOf, tryGit, WITHOUT_HOOKS, WRITES } from "../git";
import { readStatus } from "../gitStatus";
import { type Worktree, worktreeAt } from "../repository";
import { namedPaths, type Site, type TaskView } from "../site";
import { commitTree, SUBMODULE_MODE, type TreeChange, treeChanges } from "../trees";
import { changeNotes, readNotes, valueAt } from "../worktrees/notes";
import { type InspectedWork, inspectWork, pathsOf } from "./inspect";
import { filesWithNewMarkers } from "./markers";
import { inspecting } from "./read";

const WORK_MESSAGE = "Work in progress";
const QUIET_MERGE = [
  "--quiet",
  "--ff",
  "--commit",
  "--no-squash",
  "--no-edit",
  "--no-autostash",
  "--no-gpg-sign",
  "--no-verify-signatures",
];

/** Commits the task's own changes, on its own branch or on none. No file changes. */
async function commitOwnWork(site: Site, worktree: Worktree, found: InspectedWork): Promise<string> {
  const { work, status, parents } = found;
  const run = (...args: string[]) => git(worktree.top, [...WITHOUT_HOOKS, ...args], WRITES);
  const { tree } = await found.snapshot();
  const isCommitted = parents.length === 1 && (await run("rev-parse", `${status.head}^{tree}`)).trim() === tree;
  const commit = isCommitted ? status.head : await commitTree(found.store(), tree, parents, WORK_MESSAGE);
  const reason = isCommitted ? "orchplan: catch up" : `commit: ${WORK_MESSAGE}`;
  if (status.branch !== work.branch || status.branch === site.base) {
    await run("update-ref", "--no-deref", "-m", "orchplan: leave the branch", "HEAD", status.head);
    const ownTip = work.branch === null || work.branch === site.base ? undefined : await tipOf(site, work.branch);
    if (ownTip && !work.isClaimed && (await isAncestor(worktree.top, ownTip, status.head))) {
      await run("update-ref", "-m", "orchplan: catch up", `refs/heads/${work.branch}`, status.head, ownTip);
      await run("symbolic-ref", "HEAD", `refs/heads/${work.branch}`);
    }
  }
  await run("update-ref", "-m", reason, "HEAD", commit, status.head);
  await run("reset", "--quiet", "--mixed");
  return commit;
}

/** What is not the task's own makes way where the base has changed the same file. The set-up can make it again. */
export async function clearTheWay(
  worktree: Worktree,
  leftOut: readonly string[],
  incoming: readonly TreeChange[],
): Promise<void> {
  const isLeftOut = new Set(leftOut);
  const inTheWay = incoming.filter(({ path, before }) => isLeftOut.has(path) && before?.mode !== SUBMODULE_MODE);
  if (inTheWay.length === 0) return;
  const { rewritten, made } = readNotes(worktree);
  const paths = pathsOf(inTheWay);
  if (paths.some((path) => valueAt(rewritten, path) ?? valueAt(made, path)))
    changeNotes(worktree, { setupDigest: undefined });
  for (const path of paths) removeFile(worktree.top, path);
  const tracked = pathsOf(inTheWay.filter(({ before }) => before));
  if (tracked.length > 0)
    await git(worktree.top, ["checkout-index", "--force", "--index", "-z", "--stdin"], {
      ...WRITES,
      input: asFields(tracked),
    });
}

/** Moves the submodules that are checked out, and that the task has not touched, along with the base. */
export async function followSubmodules({ top }: Worktree, incoming: readonly TreeChange[]): Promise<void> {
  for (const { path, before, after } of incoming) {
    if (after?.mode !== SUBMODULE_MODE || !worktreeAt(join(top, path))) continue;
    const head = (await tryGit(join(top, path), ["rev-parse", "HEAD"])).output.trim();
    if (head === before?.id)
      await tryGit(top, ["--literal-pathspecs", "submodule", "--quiet", "update", "--checkout", "--", path], {
        writes: true,
      });
  }
}

function noteBases(worktree: Worktree, work: Work, commits: readonly string[]): void {
  changeNotes(worktree, { bases: unique([...(readNotes(worktree).bases ?? []), ...commits]) }, work);
}

/** Merges the base into the worktree, and takes out what is neither the task's nor the base's. A conflict is left open. */
export const catchUp = (site: Site, work: Work, task: TaskView): Promise<TaskFailure | undefined> =>
  inspecting(site, { keepsObjects: true }, async (context) => {
    const { baseTip } = context;
    const found = await inspectWork(context, work, task);
    const worktree = found?.worktree;
    if (!worktree) return { kind: "worktree", text: `Its worktree ${work.worktree} is gone. Start the task again.` };
    const { since } = found;
    const incoming = await treeChanges(found.store(), since, baseTip);
    if (incoming.length === 0) return undefined;

    const beforeMerge = await commitOwnWork(site, worktree, found);
    // A commit with the base's files, whose parent is what the task began with, undoes all that the base has lost.
    const target = (await isAncestor(worktree.top, since, baseTip))
      ? baseTip
      : await commitTree(found.store(), `${baseTip}^{tree}`, [since, baseTip], `Keep only what ${site.base} has`);
    noteBases(worktree, work, [baseTip, target]);
    changeNotes(worktree, { beforeMerge, markedConflicts: undefined });
    await clearTheWay(worktree, (await found.snapshot()).leftOut, incoming);
    const args = [...WITHOUT_HOOKS, "merge", ...QUIET_MERGE, "-m", `Merge branch '${site.base}'`, target];
    const { ok, output, errors } = await tryGit(worktree.top, args, WRITES);
    const unmerged = ok ? [] : pathsOf((await readStatus(worktree)).entries.filter(({ isUnmerged }) => isUnmerged));
    if (!ok && unmerged.length === 0) {
      const text = `Git could not merge ${site.base} into ${worktree.top}. See to its message, then try again.`;
      return {
        kind: "worktree",
        text: outsideCauseOf(worktree.top, errors) ?? text,
        output: lastLines(output + errors),
      };
    }
    await followSubmodules(worktree, incoming);
    if (ok) return undefined;
    const search = { store: found.store(), since: target, startCommit: work.startCommit, notes: readNotes(worktree) };
    const markedConflicts = await filesWithNewMarkers(search, unmerged);
    changeNotes(worktree, { markedConflicts });
    return openConflict(site, worktree, unmerged, markedConflicts);
  });

function openConflict(
  site: Site,
  { top }: Worktree,
  unmerged: readonly string[],
  marked: readonly string[],
): TaskFailure {
  const unmarked = unmerged.filter((path) => !marked.includes(path));
  const sentences = [
    `It conflicts with ${site.base} in ${namedPaths(site, unmerged)}. The merge is open in ${top}.`,
    marked.length > 0 && "Keep what both sides meant, and take the conflict markers out.",
    unmarked.length > 0 &&
      `There are no markers in ${namedPaths(site, unmarked)}, so settle each with "git add" or "git rm".`,
  ];
  return { kind: "conflict", text: sentences.filter(Boolean).join(" ") };
}

/** For a worktree that stays after all its work has landed: it then has the base's files, and no change of its own. */
export async function settleOnBase(
  site: Site,
  baseTip: string,
  worktree: Worktree,
  found: InspectedWork,
): Promise<void> {
  const commit = await commitOwnWork(site, worktree, found);
  const landedTip = await commitTree(
    found.store(),
    `${baseTip}^{tree}`,
    [commit, baseTip],
    `Merge branch '${site.base}'`,
  );
  const incoming = await treeChanges(found.store(), commit, landedTip);
  noteBases(worktree, found.work, [baseTip, landedTip]);
  changeNotes(worktree, { landedTip, markedConflicts: undefined, beforeMerge: undefined });
  await clearTheWay(worktree, (await found.snapshot()).leftOut, incoming);
  const { ok } = await tryGit(
    worktree.top,
    [...WITHOUT_HOOKS, "merge", ...QUIET_MERGE, "--ff-only", landedTip],
    WRITES,
  );
  if (ok) await followSubmodules(worktree, incoming);
}
