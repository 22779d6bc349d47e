// Approve and Send Back in the title of the diff.
import { commands, Disposable, window } from "vscode";
import { Refusal } from "../../../../server/src/base/refusal";
import type { RunPort } from "../../preview/runPort";
import { addressOf, type KnownRuns } from "../knownRuns";
import { showingRefusal } from "../messages";
import { type FileInDiff, fileInDiff } from "./diff";

export function registerVerdicts(runs: KnownRuns, act: RunPort["act"]): Disposable {
  let isReviewing = false;

  /** The files of a multi-file diff are editors of their own. */
  const reviewsInSight = (): FileInDiff[] =>
    window.visibleTextEditors
      .flatMap(({ document: { uri } }) => (uri.scheme === "file" ? [] : (fileInDiff(runs, uri) ?? [])))
      .filter(({ task, isOnOldText }) => task.phase === "review" && !isOnOldText);

  function update(): void {
    if (isReviewing === reviewsInSight().length > 0) return;
    isReviewing = !isReviewing;
    void commands.executeCommand("setContext", "orchplan.isReviewing", isReviewing);
  }

  const decide = (kind: "approve" | "sendBack") => () =>
    showingRefusal(() => {
      const [first, ...others] = reviewsInSight();
      if (!first) return undefined;
      if (others.some(({ task }) => task !== first.task))
        throw new Refusal(
          "The changes of several tasks are in sight. Use the buttons of the one you mean on the board.",
        );
      return act(addressOf(first.run), { kind, id: first.task.id });
    });

  return Disposable.from(
    runs.onDidChange(update),
    window.onDidChangeVisibleTextEditors(update),
    commands.registerCommand("orchplan.approveShownChanges", decide("approve")),
    commands.registerCommand("orchplan.sendShownChangesBack", decide("sendBack")),
  );
}
