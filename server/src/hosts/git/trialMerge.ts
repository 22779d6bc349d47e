import { unique } from "../../base/collections";
import { Refusal } from "../../base/refusal";
import { fieldsOf, tryGit } from "./git";
import type { ScratchObjects } from "./scratchObjects";

export interface TrialMerge {
  readonly tree: string;
  readonly isClean: boolean;
  /** The files in conflict, from the top of the worktree. */
  readonly files: readonly string[];
}

/** Git's own merge of two commits, made without a worktree. `folder` gives the attributes, such as merge drivers. */
export async function trialMerge(
  folder: string,
  ours: string,
  theirs: string,
  scratch: ScratchObjects,
): Promise<TrialMerge> {
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", ours, theirs];
  const { ok, output, errors } = await tryGit(folder, args, { env: scratch.env });
  const [tree, ...fields] = fieldsOf(output);
  if (tree === undefined)
    throw new Refusal(`git merge-tree failed in ${folder}: ${errors.trim().split("\n", 1).join("")}`);
  if (ok) return { tree, isClean: true, files: [] };
  const end = fields.indexOf("");
  // Git moves a file that is in the way of a folder to a name that ends in the commit's.
  const files = fields.slice(0, end).map((path) => path.replace(new RegExp(`~(${ours}|${theirs})$`), ""));
  // A conflict over a renamed folder may mark no file, and the first message then names its paths.
  return { tree, isClean: false, files: files.length > 0 ? unique(files) : fields.slice(end + 2, end + 3) };
}
