import { basename, dirname, join } from "node:path";
import { pathFrom, realPathOf, worktreeOf } from "../../git/repository";

/** `file` counts from the top of a checkout, with `/`. */
export const planKeyIn = (commonFolder: string, file: string): string => `${commonFolder}\0${file}`;

/** What names a plan from every worktree of its repository, and the top of the one that holds this copy. */
export function planKeyOf(path: string): { planKey: string; top: string } | undefined {
  // A link to a task file is a file of the repository in its own right, so only the folders are followed.
  const folder = realPathOf(dirname(path));
  const worktree = worktreeOf(folder);
  if (!worktree) return undefined;
  const { top, commonFolder } = worktree;
  return { planKey: planKeyIn(commonFolder, pathFrom(top, join(folder, basename(path)))), top };
}
