// Git for Windows takes a junction for a folder, and so empties its target when it removes a worktree.
import { readdirSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { fieldsOf, git } from "./git";
import { readStatus } from "./gitStatus";
import { pathFrom, type Worktree } from "./repository";

const linksUnder = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isSymbolicLink() ? path : entry.isDirectory() ? linksUnder(path) : [];
  });

/** Takes away the links that git does not track, and none of their targets. It leaves a worktree with changes alone. */
export async function removeUntrackedLinks(worktree: Worktree): Promise<void> {
  const links = linksUnder(worktree.top);
  if (links.length === 0 || (await readStatus(worktree)).entries.length > 0) return;
  const tracked = new Set(fieldsOf(await git(worktree.top, ["ls-files", "-z"])));
  for (const link of links) if (!tracked.has(pathFrom(worktree.top, link))) unlinkSync(link);
}
