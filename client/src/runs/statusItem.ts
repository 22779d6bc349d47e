// The status bar counts what needs a person, and otherwise says how far the runs at work are.
import { commands, Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import { shorten } from "../../../server/src/base/text/words";
import type { RunTask } from "../../../server/src/protocol/run";
import { needsPerson } from "../../../server/src/protocol/runActions";
import { addressOf, type KnownRuns } from "./knownRuns";

const COMMAND = "orchplan.showRun";

const needOf = ({ id, phase }: RunTask): string =>
  `${shorten(id, 40)} ${phase === "asking" ? "asks" : phase === "review" ? "waits for a review" : "failed"}`;

export function registerRunStatus(runs: KnownRuns): Disposable {
  const item = window.createStatusBarItem("run", StatusBarAlignment.Left);
  item.name = "OrchPlan Run";
  item.command = COMMAND;
  const inNeed = () => runs.all.filter(({ state }) => state.tasks.some(needsPerson));
  const atWork = () => runs.all.filter(({ state }) => state.runnerPid !== undefined);

  function update(): void {
    const needs = inNeed().flatMap(({ state }) => state.tasks.filter(needsPerson));
    const count = (name: "done" | "total"): number =>
      atWork().reduce((sum, { state }) => sum + state.progress[name], 0);
    if (needs.length + atWork().length === 0) {
      item.hide();
      return;
    }
    const isNeeded = needs.length > 0;
    const label = isNeeded
      ? `${needs.length} ${needs.length === 1 ? "task needs" : "tasks need"} you`
      : `${count("done")} of ${count("total")} tasks done`;
    item.text = `$(${isNeeded ? "bell-dot" : "type-hierarchy-sub"}) ${label}`;
    item.tooltip = isNeeded ? needs.slice(0, 10).map(needOf).join("\n") : "Show the board";
    item.backgroundColor = isNeeded ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    item.accessibilityInformation = { label, role: "button" };
    item.show();
  }

  return Disposable.from(
    item,
    runs.onDidChange(update),
    commands.registerCommand(COMMAND, () => {
      const [run] = [...inNeed(), ...atWork()];
      return run && runs.showBoard(addressOf(run), "needs");
    }),
  );
}
