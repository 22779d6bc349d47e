import type { Disposable } from "vscode";
import type { FollowedRun } from "../../../server/src/protocol/editorRuns";
import type { RunPort } from "../preview/runPort";
import { addressOf, type KnownRuns } from "./knownRuns";
import { notify } from "./messages";
import { newsOf } from "./news";
import { ownTaskOf, showBoard } from "./taskWindow";

/** Only changes are told, so a reload repeats nothing. A task's own window leaves them to the window of the plan. */
export function registerNotifications(runs: KnownRuns, act: RunPort["act"]): Disposable {
  let earlier: readonly FollowedRun[] = [];
  let isTaskWindow = false;
  return runs.onDidChange(() => {
    isTaskWindow ||= ownTaskOf(runs.all) !== undefined;
    for (const run of isTaskWindow ? [] : runs.all) {
      const before = earlier.find(({ planKey, state }) => planKey === run.planKey && state.list === run.state.list);
      const news = before && newsOf(before.state, run.state);
      if (!news) continue;
      const { task } = news;
      notify(news.tone, news.text, {
        "Show the Board": () => showBoard(run),
        "Open Log": task?.log ? () => act(addressOf(run), { kind: "openLog", id: task.id }) : undefined,
        Retry: task && (() => act(addressOf(run), { kind: "retry", id: task.id })),
      });
    }
    earlier = runs.all;
  });
}
