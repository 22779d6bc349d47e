import { fieldsOf, git } from "../git";
import { realPathOf } from "../repository";

export interface ListedWorktree {
  path: string;
  head?: string;
  branch?: string;
}

/** As git knows them, the main one first. The folder of one may be gone. */
export async function listWorktrees({ commonFolder }: { commonFolder: string }): Promise<ListedWorktree[]> {
  const worktrees: ListedWorktree[] = [];
  for (const field of fieldsOf(await git(commonFolder, ["worktree", "list", "--porcelain", "-z"]))) {
    const [, name, value = ""] = /^(\w+) (.*)$/s.exec(field) ?? [];
    const last = worktrees.at(-1);
    if (name === "worktree") worktrees.push({ path: realPathOf(value) });
    else if (last && name === "HEAD" && /[^0]/.test(value)) last.head = value;
    else if (last && name === "branch") last.branch = value.replace(/^refs\/heads\//, "");
  }
  return worktrees;
}
