import { existsSync } from "node:fs";
import { join } from "node:path";
import { strayFinder } from "../../../runner/editRules";
import type { FollowedRun, RunRequests } from "../../../protocol/editorRuns";
import { rulesOfTask } from "../../guard/rules";
import { tryGit } from "../../git/git";
import { pathFrom, realPathOf, worktreeOf } from "../../git/repository";
import { ownerOf } from "../../runs/store";

/** Judges a file of a task's worktree before it is saved, when git cannot yet see the change. */
export async function strayAt(
  given: string,
  runs: readonly FollowedRun[],
): Promise<RunRequests["orchplan/runs/stray"]["result"]> {
  const path = realPathOf(given);
  const worktree = worktreeOf(path);
  const task = runs
    .flatMap(({ state }) => state.tasks)
    .find((each) => each.state !== "done" && each.worktree === worktree?.top);
  const owner = worktree && task && ownerOf(worktree);
  if (!owner) return null;
  const rules = await rulesOfTask(worktree.commonFolder, owner, owner.task.key);
  const root = join(worktree.top, owner.journal.root);
  const files = { exists: (each: string) => existsSync(join(root, each)), list: () => [] };
  const stray = rules && strayFinder(rules, files)(pathFrom(root, path));
  if (!stray) return null;
  const isIgnored = (await tryGit(worktree.top, ["check-ignore", "--quiet", "--", pathFrom(worktree.top, path)])).ok;
  return isIgnored ? null : { ...stray, id: task.id };
}
