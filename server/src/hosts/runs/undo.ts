// `orchplan undo`.
import { setTimeout as pause } from "node:timers/promises";
import type { TaskFailure, UndoResult } from "../../protocol/run";
import { afterUndo, beginUndo, entryOf, landingsToUndo, type LandingToUndo, release } from "../../runner";
import { checkReverts, publish, removeQueueCheckout, requireUsableGit } from "../git";
import { RunCall } from "./call";
import { type EffectContext, inTurnWithOtherRuns, queueShell } from "./effects/context";
import { beginCall } from "./begin";
import { openRun, type RunTarget } from "./openRun";
import { readJournal } from "./store";
import { taskMeant } from "./taskMeant";

const POLL_MS = 50;
const MOST_MOVES = 3;

export interface UndoOptions {
  /** Also takes back the landed tasks that depend on it. */
  readonly withDependants?: boolean;
  readonly signal?: AbortSignal;
}

/** It works after `end` too, since the base's history says what landed. */
export async function undoTask(
  target: RunTarget,
  id: string | undefined,
  options: UndoOptions = {},
): Promise<UndoResult> {
  const { withDependants, signal = new AbortController().signal } = options;
  const run = openRun(target);
  await requireUsableGit(run);
  const call = await (readJournal(run.folder) ? RunCall.open(run) : beginCall(run, {}));
  let [landings, dependants, hasQueue] = [[] as LandingToUndo[], [] as string[], false];
  while (!hasQueue) {
    signal.throwIfAborted();
    await call.change((situation) => {
      const task = taskMeant(situation.states, id, undefined);
      landings = landingsToUndo(situation, task, call.facts.landings);
      dependants = withDependants ? [] : landings.map((each) => each.id).filter((each) => each !== task.id);
      const events = dependants.length > 0 ? [] : beginUndo(situation, landings, call.holder);
      hasQueue = events.length > 0;
      return events;
    });
    if (dependants.length > 0) return { undone: [], dependants, warnings: [] };
    await pause(POLL_MS);
  }

  const context = { call, mandate: { holder: call.holder }, signal };
  try {
    const failure = await inTurnWithOtherRuns(context, () => revert(context, landings));
    if (!failure) await call.change((situation) => afterUndo(situation, landings));
    if (!call.journal.runner) await removeQueueCheckout(call.site);
    const undone = failure ? [] : landings.map(({ key }) => entryOf(call.journal, key).id);
    return { undone, dependants: [], failure, warnings: call.notes };
  } finally {
    await call.change((situation) => release(situation, call.holder));
  }
}

async function revert(context: EffectContext, landings: readonly LandingToUndo[]): Promise<TaskFailure | undefined> {
  const { site, journal } = context.call;
  for (let round = 1; round <= MOST_MOVES; round++) {
    const checked = await checkReverts(site, landings, {
      check: journal.settings.check || undefined,
      shell: queueShell(context, []),
      signal: context.signal,
    });
    if (checked.kind === "failed") return checked.failure;
    const result = await publish(site, checked.stack);
    if (result.kind !== "moved") return result.kind === "refused" ? result.failure : undefined;
  }
  return { kind: "checkout", text: `${site.base} kept moving while the check ran. Try again when it is quiet.` };
}
