// Whether runs can be steered here. None of this starts a process.
import { workspace } from "vscode";
import { once } from "../../../server/src/base/memo";
import { Refusal } from "../../../server/src/base/refusal";
import { programPath } from "../../../server/src/hosts/node/programPath";
import { worktreeOf } from "../../../server/src/hosts/git/repository";
import { runFoldersOf } from "../../../server/src/hosts/runs/store";
import { pathOf, workspacePaths } from "./knownRuns";

export const hasGit = once(() => programPath("git") !== undefined);

export function canActOn(uri: string): boolean {
  const path = pathOf(uri);
  return workspace.isTrusted && path !== undefined && worktreeOf(path) !== undefined && hasGit();
}

/** Whether the repository of a workspace folder keeps a run. A task's own window often holds no plan. */
export const hasStoredRun = (): boolean =>
  workspacePaths().some((path) => {
    const worktree = worktreeOf(path);
    return worktree !== undefined && runFoldersOf(worktree.commonFolder).length > 0;
  });

export function requireTrust(): void {
  if (!workspace.isTrusted) throw new Refusal("Nothing runs in Restricted Mode. Trust this workspace first.");
}
