// A window that is open on a task's worktree: the task in the status bar, a warning for an edit outside its scope,
// and an offer to close it when the worktree is gone.
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  commands,
  Disposable,
  StatusBarAlignment,
  type TextDocument,
  ThemeColor,
  Uri,
  window,
  workspace,
} from "vscode";
import { plural, quote, series, shorten } from "../../../server/src/base/text/words";
import { worktreeOf } from "../../../server/src/hosts/git/repository";
import type { FollowedRun } from "../../../server/src/protocol/editorRuns";
import { ACTION_WORDS, actionsFor } from "../../../server/src/protocol/runActions";
import { inert } from "../handoff/ask";
import type { RunPort } from "../preview/runPort";
import { addressOf, type KnownRuns, type TaskInRun, workspacePaths } from "./knownRuns";
import { notify, showingRefusal } from "./messages";

const MENU_COMMAND = "orchplan.showTaskMenu";

/** The task whose worktree is open in this window. */
export function ownTaskOf(runs: readonly FollowedRun[]): TaskInRun | undefined {
  if (runs.length === 0) return undefined;
  const tops = workspacePaths().map((path) => worktreeOf(path)?.top);
  const own = runs.flatMap((run) =>
    run.state.tasks.filter(({ worktree }) => worktree && tops.includes(worktree)).map((task) => ({ run, task })),
  );
  // An agent's own worktree may have served finished tasks before.
  return own.find(({ task }) => task.state !== "done") ?? own[0];
}

export function registerTaskStatus(runs: KnownRuns, act: RunPort["act"]): Disposable {
  const item = window.createStatusBarItem("task", StatusBarAlignment.Left);
  item.name = "OrchPlan Task";
  item.command = MENU_COMMAND;

  function update(): void {
    const own = ownTaskOf(runs.all);
    if (!own) {
      item.hide();
      return;
    }
    const { id, title, state, strays } = own.task;
    const conflicts = own.run.state.conflicts.filter(({ tasks }) => tasks.includes(id)).length;
    const trouble = [
      ...(strays.length > 0 ? [`${plural(strays.length, "file")} outside its scope`] : []),
      ...(conflicts > 0 ? [plural(conflicts, "conflict")] : []),
    ];
    const label = [`Task ${shorten(id, 40)}`, ...(state === "running" ? [] : [state]), ...trouble].join(" · ");
    item.text = `$(${trouble.length > 0 ? "warning" : "type-hierarchy-sub"}) ${inert(label)}`;
    item.tooltip = strays.length > 0 ? `${title}\nOutside its scope: ${series(strays)}` : title;
    item.backgroundColor = trouble.length > 0 ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    item.accessibilityInformation = { label, role: "button" };
    item.show();
  }

  async function showMenu(): Promise<void> {
    const own = ownTaskOf(runs.all);
    if (!own) return;
    const { run, task } = own;
    const items = actionsFor(run.state, task)
      .filter((kind) => kind !== "openWorktree")
      .map((kind) => ({ label: ACTION_WORDS[kind].label, does: () => act(addressOf(run), { kind, id: task.id }) }));
    const board = { label: "Show the board", does: () => runs.showBoard(addressOf(run)) };
    await (await window.showQuickPick([...items, board], { title: inert(`${task.id}: ${task.title}`) }))?.does();
  }

  return Disposable.from(
    item,
    runs.onDidChange(update),
    commands.registerCommand(MENU_COMMAND, () => showingRefusal(showMenu)),
  );
}

/** The worktree goes when its task lands or its run ends, whoever brought that about. */
export function registerOfferToClose(runs: KnownRuns): Disposable {
  let own: TaskInRun | undefined;
  return runs.onDidChange(() => {
    own = ownTaskOf(runs.all) ?? own;
    if (own?.task.worktree === undefined || existsSync(own.task.worktree)) return;
    const { run, task } = own;
    own = undefined;
    const project = Uri.file(join(run.checkout, run.root));
    notify("info", `The worktree of ${quote(task.id)} is gone, and this window has nothing left to show.`, {
      "Close the Window": () => commands.executeCommand("workbench.action.closeWindow"),
      "Open the Project": () => commands.executeCommand("vscode.openFolder", project),
    });
  });
}

/** Warns at the first keystroke, and once for each file. */
export function registerStrayWarning(runs: KnownRuns, act: RunPort["act"]): Disposable[] {
  const warned = new Set<string>();
  /** A scope can shrink, and another task can take a file, so these are asked about again after each change of a run. */
  const allowed = new Set<string>();

  async function judge({ uri: { scheme, fsPath: path } }: TextDocument): Promise<void> {
    if (runs.all.length === 0 || scheme !== "file" || warned.has(path) || allowed.has(path)) return;
    allowed.add(path);
    const original = runs.withCopyAt(path);
    if (original) {
      warned.add(path);
      notify(
        "warning",
        "This is only the task's copy of the plan. The run does not read it, and an edit of it is a stray.",
        {
          "Open the Plan That Counts": () => window.showTextDocument(Uri.file(original.state.file)),
        },
      );
      return;
    }
    const top = worktreeOf(path)?.top;
    const run = runs.all.find(({ state }) => state.tasks.some(({ worktree }) => worktree && worktree === top));
    const stray = run && (await runs.ask("orchplan/runs/stray", { path }));
    if (!stray || warned.has(path)) return;
    warned.add(path);
    const text = `${stray.path} is outside the scope of task ${quote(stray.id)}, which cannot land with this edit.`;
    notify("warning", `${text} ${stray.text}`, {
      "Allow It": () => act(addressOf(run), { kind: "allow", id: stray.id, paths: [stray.path] }),
      "Show the Board": () => runs.showBoard(addressOf(run)),
    });
  }

  return [
    runs.onDidChange(() => allowed.clear()),
    workspace.onDidChangeTextDocument(({ document }) => {
      // A document that is not dirty has only followed the disk. A plan that cannot be read has diagnostics of its own.
      if (document.isDirty) judge(document).catch(() => undefined);
    }),
  ];
}
