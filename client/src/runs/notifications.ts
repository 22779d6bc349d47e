import type { Disposable } from "vscode";
import type { RunPort } from "../preview/runPort";
import { addressOf, type KnownRuns } from "./knownRuns";
import { notify } from "./messages";
import { RunNews } from "./news";
import { ownTaskOf, showBoard } from "./taskWindow";

/** A reload repeats nothing. A task's own window leaves the news to the window of the plan. */
export function registerNotifications(runs: KnownRuns, act: RunPort["act"]): Disposable {
  const runNews = new RunNews(new Date());
  let isTaskWindow = false;
  return runs.onDidChange(() => {
    isTaskWindow ||= ownTaskOf(runs.all) !== undefined;
    for (const run of isTaskWindow ? [] : runs.all) {
      const news = runNews.of(run);
      if (!news) continue;
      const { task } = news;
      notify(news.tone, news.text, {
        "Show the Board": () => showBoard(run),
        "Open Log": task?.log ? () => act(addressOf(run), { kind: "openLog", id: task.id }) : undefined,
        Retry: task && (() => act(addressOf(run), { kind: "retry", id: task.id })),
      });
    }
  });
}
