import { ancestors, projectFolders, repositoryOf } from "../files";
import type { Machine } from "../machine";
import type { SavedRecord } from "../reading/record";
import { valueAt } from "../reading/values";

export interface FolderTrust {
  /** The trust dialog was accepted for this very project, which its own allow rules need. */
  readonly own: boolean;
  /** Claude has seen the project, and neither it nor a folder that covers it is trusted. */
  readonly withheld: boolean;
}

/** What `.claude.json` records for the repository's root, or else for the folder. Undefined if it cannot tell. */
export function trustIn(machine: Machine, accounts: readonly SavedRecord[], folder: string): FolderTrust | undefined {
  const root = projectFolders(machine, folder).at(-1) ?? folder;
  // Trust in the home folder is never written down, and a linked worktree has that of its main checkout.
  if (accounts.length === 0 || root === machine.home || machine.stat(machine.path.join(root, ".git"))?.kind === "file")
    return undefined;
  const records = (path: string) =>
    [path, machine.realPath(path), path.replaceAll("\\", "/")].flatMap((key) =>
      accounts.map(({ value }) => valueAt(value, "projects", key, "hasTrustDialogAccepted")),
    );
  const covering = repositoryOf(machine, folder) ? projectFolders(machine, folder) : ancestors(machine, folder);
  return {
    own: records(root).includes(true),
    withheld: records(root).includes(false) && !covering.some((path) => records(path).includes(true)),
  };
}
