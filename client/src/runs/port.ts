import { isTrial } from "../../../server/src/hosts/runJobs/trialFolder";
import type { RunOverlay } from "../../../server/src/protocol/runBoard";
import type { PlanRuns } from "../plans/planRuns";
import type { RunPort } from "../preview/runPort";
import { canActOn } from "./availability";
import { endedRunOf } from "./endedRun";
import { type KnownRuns, pathOf } from "./knownRuns";
import { liveWorkOf } from "./liveWork";

/** What the preview and the Plans view get. */
export const portOf = (runs: KnownRuns, act: RunPort["act"]): RunPort & PlanRuns => ({
  act,
  runOf: (plan) => runs.of(plan)?.state,
  onDidChangeRuns: runs.onDidChange,

  watch(target, listener) {
    let told: string | undefined;
    let ended: { readonly run: RunOverlay["ended"] } | undefined;
    const tell = (): void => {
      const run = runs.of(target)?.state;
      const canAct = canActOn(target.uri);
      // The history changes only when a run of this plan ends.
      ended = run || !canAct ? undefined : (ended ?? { run: endedRunOf(target) });
      const overlay: RunOverlay = { run, ended: ended?.run, canAct, wish: runs.wishFor(target) };
      const json = JSON.stringify(overlay);
      if (json !== told) listener(overlay);
      told = json;
    };
    const path = pathOf(target.uri);
    const subscriptions = [runs.onDidChange(tell), ...(path === undefined ? [] : [runs.follow(path)])];
    queueMicrotask(tell);
    return { dispose: () => subscriptions.forEach((each) => void each.dispose()) };
  },

  readLive(target, id) {
    const run = runs.of(target);
    return Promise.resolve(run ? liveWorkOf(run.folder, id) : { turns: [] });
  },

  keepsBoard(shown, opened) {
    const [shownPath, openedPath] = [pathOf(shown), pathOf(opened)];
    if (openedPath !== undefined && runs.withCopyAt(openedPath)) return true;
    const own = runs.inFile(shown);
    if (own.length > 0) return own.some(({ state }) => state.runnerPid !== undefined);
    // A trial's run is about to begin.
    return shownPath !== undefined && isTrial(shownPath) && !endedRunOf({ uri: shown, list: 0 });
  },
});
