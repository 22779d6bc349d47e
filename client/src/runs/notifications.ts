import type { Disposable, Memento } from "vscode";
import { isTrial } from "../../../server/src/hosts/runJobs/trialFolder";
import type { RunPort } from "../preview/runPort";
import { addressOf, type KnownRuns } from "./knownRuns";
import { notify } from "./messages";
import { noticesOf } from "./news";
import { buttonsFor } from "./steering";
import { ownTaskOf } from "./taskWindow";

const STORE_KEY = "orchplan.toldNews";
const MOST_RUNS = 30;

/**
 * The number of the last news that was told outlasts the window, so a reload repeats nothing and misses nothing.
 * A task's own window leaves the news to the window of the plan.
 */
export function registerNotifications(runs: KnownRuns, act: RunPort["act"], store: Memento): Disposable {
  const told = new Map(store.get<[string, number][]>(STORE_KEY, []));
  let isTaskWindow = false;
  return runs.onDidChange(() => {
    isTaskWindow ||= ownTaskOf(runs.all) !== undefined;
    for (const run of isTaskWindow ? [] : runs.all) {
      const { news, startedAt, file, finished } = run.state;
      const key = JSON.stringify([run.folder, startedAt]);
      const [before, latest] = [told.get(key) ?? 0, news?.at(-1)?.number ?? 0];
      if (latest <= before) continue;
      told.delete(key);
      told.set(key, latest);
      void store.update(STORE_KEY, [...told].slice(-MOST_RUNS));
      const address = addressOf(run);
      for (const { tone, text, actions, part } of noticesOf(run.state, before, Date.now())) {
        const label = part === "timeline" ? "Show the Timeline" : "Show the Board";
        notify(tone, text, { ...buttonsFor({ act, address }, actions), [label]: () => runs.showBoard(address, part) });
        if (part === "timeline" && finished && isTrial(file)) runs.wish(address, part);
      }
    }
  });
}
