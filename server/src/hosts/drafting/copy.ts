// A copy of the project, for an agent that cannot be held to reading.
import { constants } from "node:fs";
import { cp, lstat } from "node:fs/promises";
import { join } from "node:path";
import { fieldsOf, git } from "../git/git";
import { worktreeAt } from "../git/repository";

/** The files as they are now, committed or not, without what git ignores. It shares nothing with the repository. */
export async function copyProject(top: string, copy: string, signal?: AbortSignal): Promise<void> {
  const listed = await git(top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const name of new Set(fieldsOf(listed))) {
    signal?.throwIfAborted();
    const [source, target] = [join(top, name), join(copy, name)];
    const stats = await lstat(source).catch(() => undefined);
    if (stats?.isDirectory() && worktreeAt(source)) await copyProject(source, target, signal);
    // A link could lead a write back out of the copy.
    else if (stats?.isFile()) await cp(source, target, { mode: constants.COPYFILE_FICLONE });
  }
}
