import { Refusal } from "../../base/refusal";
import { git, tryGit } from "./git";
import type { Repository } from "./site";
import { repairWorktrees } from "./worktrees/registry";

/** Refuses, before any agent is paid, if git could not land its work. It also mends a repository that was moved. */
export async function requireUsableGit(repository: Repository): Promise<void> {
  const { anyFolder } = repository;
  const [version, identity] = await Promise.all([
    git(anyFolder, ["version"]),
    tryGit(anyFolder, ["var", "GIT_COMMITTER_IDENT"]),
  ]);
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  if (major < 2 || (major === 2 && minor < 38))
    throw new Refusal(`A run needs git 2.38 or later for its trial merges, and this is ${version.trim()}.`);
  if (!identity.ok)
    throw new Refusal(
      'Git does not know who you are, so no work could land. Set "user.name" and "user.email" with "git config".',
    );
  await repairWorktrees(repository);
}
