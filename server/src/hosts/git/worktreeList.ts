import { fieldsOf, git } from "./git";
import { realPathOf } from "./repository";

export interface ListedWorktree {
  path: string;
  head?: string;
  branch?: string;
}

/** As git knows them, the main one first. The folder of one may be gone. */
export async function listWorktrees(folder: string): Promise<ListedWorktree[]> {
  const worktrees: ListedWorktree[] = [];
  const list = () => git(folder, ["worktree", "list", "--porcelain", "-z"]);
  // Git fails if it meets a worktree that another git is adding at that very moment.
  for (const field of fieldsOf(await list().catch(list))) {
    const [, name, value = ""] = /^(\w+) (.*)$/s.exec(field) ?? [];
    const last = worktrees.at(-1);
    if (name === "worktree") worktrees.push({ path: realPathOf(value) });
    else if (last && name === "HEAD" && /[^0]/.test(value)) last.head = value;
    else if (last && name === "branch") last.branch = value.replace(/^refs\/heads\//, "");
  }
  return worktrees;
}
