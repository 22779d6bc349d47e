// Shows a task's changes in the editor's own diff.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { commands, type Disposable, Uri, ViewColumn, window, workspace } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import { quote } from "../../../server/src/base/text/words";
import type { FollowedRun, RunRequests } from "../../../server/src/protocol/editorRuns";
import type { RunTask } from "../../../server/src/protocol/run";
import type { KnownRuns } from "./knownRuns";

const SCHEME = "orchplan-commit";

type CommittedFile = RunRequests["orchplan/runs/committedText"]["params"];

/** Serves the committed side of a diff. Without a query, it is the empty side of a file that was deleted. */
export const serveCommittedFiles = (runs: KnownRuns): Disposable =>
  workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) =>
      query ? runs.ask("orchplan/runs/committedText", JSON.parse(query) as CommittedFile) : "",
  });

export async function review({ checkout, root }: FollowedRun, task: RunTask, only?: string): Promise<void> {
  const { id, since, commit, worktree, changed } = task;
  if (since === undefined || changed.length === 0) throw new Refusal(`${quote(id)} has changed no file yet.`);
  const sides = (only === undefined ? changed : [only]).map((fromRoot) => {
    const path = posix.join(root, fromRoot);
    const file = Uri.file(join(worktree ?? checkout, path));
    const at = (commit: string): Uri =>
      file.with({ scheme: SCHEME, query: JSON.stringify({ checkout, commit, path } satisfies CommittedFile) });
    const now = commit ? at(commit) : existsSync(file.fsPath) ? file : file.with({ scheme: SCHEME });
    return [file, at(since), now] as const;
  });
  // The diff takes the place of the text, so that the board stays in sight.
  const viewColumn = window.visibleTextEditors[0]?.viewColumn ?? ViewColumn.Active;
  const [first] = sides;
  if (first && sides.length === 1) {
    const title = `${posix.basename(first[0].path)} (${id})`;
    await commands.executeCommand("vscode.diff", first[1], first[2], title, { viewColumn });
  } else {
    if (viewColumn === ViewColumn.One) await commands.executeCommand("workbench.action.focusFirstEditorGroup");
    await commands.executeCommand("vscode.changes", `Changes of ${id}`, sides);
  }
}
