import type { RunOverlay } from "../../../server/src/protocol/preview";
import type { PlanRuns } from "../plans/planRuns";
import type { RunPort } from "../preview/runPort";
import { canActOn } from "./availability";
import { type KnownRuns, pathOf } from "./knownRuns";

/** What the preview and the Plans view get. */
export const portOf = (runs: KnownRuns, act: RunPort["act"]): RunPort & PlanRuns => ({
  act,
  runOf: (plan) => runs.of(plan)?.state,
  onDidChangeRuns: runs.onDidChange,

  watch(target, listener) {
    let told: string | undefined;
    const tell = (): void => {
      const overlay: RunOverlay = { run: runs.of(target)?.state, canAct: canActOn(target.uri) };
      const json = JSON.stringify(overlay);
      if (json !== told) listener(overlay);
      told = json;
    };
    const path = pathOf(target.uri);
    const subscriptions = [runs.onDidChange(tell), ...(path === undefined ? [] : [runs.follow(path)])];
    queueMicrotask(tell);
    return { dispose: () => subscriptions.forEach((each) => void each.dispose()) };
  },

  async readLog(target, id) {
    const run = runs.of(target);
    return run ? runs.ask("orchplan/runs/log", { planKey: run.planKey, list: run.state.list, id }) : "";
  },
});
