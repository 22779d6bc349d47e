// Shows a task's changes in the editor's own diff.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { commands, type Disposable, type Tab, Uri, ViewColumn, window, workspace } from "vscode";
import { Refusal } from "../../../../server/src/base/refusal";
import { quote } from "../../../../server/src/base/text/words";
import { pathFrom } from "../../../../server/src/hosts/git/repository";
import type { RunRequests } from "../../../../server/src/protocol/editorRuns";
import type { KnownRuns, TaskInRun } from "../knownRuns";

const SCHEME = "orchplan-commit";
const FINDING_MS = 20_000;

/** The query of a file's address says all about it, so that a diff still works after a reload. */
type CommittedFile = RunRequests["orchplan/runs/committedText"]["params"] & {
  readonly runFolder: string;
  readonly id: string;
};

/** A file in the diff of a task, as the task stands now. */
export interface FileInDiff extends TaskInRun {
  /** From the project root. */
  readonly path: string;
  readonly isOnOldText: boolean;
}

/** For each task in review, the work that this window last showed. */
const shownTrees = new Map<string, string | undefined>();

export const workKeyOf = ({ run, task }: TaskInRun): string => JSON.stringify([run.folder, task.id]);

export const shownTreeOf = (work: TaskInRun): string | undefined => shownTrees.get(workKeyOf(work));

const titleOf = ({ task }: TaskInRun): string => `Changes of ${task.id}`;

const committedFileAt = ({ scheme, query }: Uri): CommittedFile | undefined =>
  scheme === SCHEME && query ? (JSON.parse(query) as CommittedFile) : undefined;

/** Serves the committed side of a diff. Without a query, it is the empty side of a file that was deleted. */
export const serveCommittedFiles = (runs: KnownRuns): Disposable =>
  workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent(uri) {
      const file = committedFileAt(uri);
      if (!file) return "";
      // After a reload, a diff asks for its text before the language server has found the run.
      const isSettled = () => !existsSync(file.runFolder) || runs.all.some(({ folder }) => folder === file.runFolder);
      await runs.until(isSettled, pause(FINDING_MS));
      return runs.ask("orchplan/runs/committedText", file);
    },
  });

/** Nothing for a diff of work that the task has since moved on from. */
export function fileInDiff(runs: KnownRuns, uri: Uri): FileInDiff | undefined {
  const committed = committedFileAt(uri);
  for (const run of runs.all) {
    for (const task of run.state.tasks) {
      const { id, since, sealedTree, worktree, changed } = task;
      if (committed?.runFolder === run.folder && committed.id === id) {
        const path = posix.relative(run.root, committed.path);
        const isOnOldText = committed.commit === since;
        return isOnOldText || committed.commit === sealedTree ? { run, task, path, isOnOldText } : undefined;
      }
      const path = uri.scheme === "file" && worktree ? pathFrom(join(worktree, run.root), uri.fsPath) : undefined;
      if (path !== undefined && changed.includes(path)) return { run, task, path, isOnOldText: false };
    }
  }
  return undefined;
}

/** Work in review is shown as it was sealed, which is what Approve lands. Other work can be edited in the diff. */
export async function showChanges(runs: KnownRuns, work: TaskInRun, only?: string): Promise<void> {
  const { checkout, root, folder } = work.run;
  const { id, since, commit, sealedTree, worktree, changed } = work.task;
  if (since === undefined || changed.length === 0) throw new Refusal(`${quote(id)} has changed no file yet.`);
  const paths = (only === undefined ? changed : [only]).map((fromRoot) => posix.join(root, fromRoot));
  const fixed = commit ?? sealedTree;
  const files = paths.map((path) => {
    const file = Uri.file(join(worktree ?? checkout, path));
    // The editor shows an address as the file's name, and takes two that differ for a rename.
    const address = (fixed ? Uri.file(`/${path}`) : file).with({ scheme: SCHEME });
    const at = (commit: string): Uri => {
      const query: CommittedFile = { checkout, commit, path, runFolder: folder, id };
      return address.with({ query: JSON.stringify(query) });
    };
    return { file, before: at(since), now: fixed ? at(fixed) : existsSync(file.fsPath) ? file : address };
  });
  shownTrees.set(workKeyOf(work), sealedTree);
  // The diff takes the place of the text, so that the board stays in sight.
  const viewColumn = window.visibleTextEditors[0]?.viewColumn ?? ViewColumn.One;
  const [first] = files;
  if (first && only !== undefined) {
    const title = `${posix.basename(only)} (${id})`;
    await commands.executeCommand("vscode.diff", first.before, first.now, title, { viewColumn });
    return;
  }
  const existed = await runs.ask("orchplan/runs/hasFiles", { checkout, commit: since, paths });
  const sides = files.map(({ file, before, now }, index) => [file, existed[index] ? before : undefined, now]);
  await window.tabGroups.close(tabsOf(work), true);
  if (viewColumn === ViewColumn.One) await commands.executeCommand("workbench.action.focusFirstEditorGroup");
  await commands.executeCommand("vscode.changes", titleOf(work), sides);
}

/** The editor adds the number of files to the title. */
const tabsOf = (work: TaskInRun): Tab[] =>
  window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ label, isDirty }) => !isDirty && (label === titleOf(work) || label.startsWith(`${titleOf(work)} (`)));

/** After a verdict, the diff shows work that no longer waits for one. */
export async function closeChanges(work: TaskInRun): Promise<void> {
  shownTrees.delete(workKeyOf(work));
  await window.tabGroups.close(tabsOf(work), true);
}
