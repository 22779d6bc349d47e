// `orchplan finish`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { quote } from "../../base/text/words";
import type { FinishResult, RunSettings } from "../../protocol/run";
import { entryOf, entryOfTask, finish, readReport, uncheckedText } from "../../runner";
import { requireUsableGit } from "../git";
import { worktreeOf } from "../git/repository";
import { RunCall } from "./call";
import { carryOut } from "./loop";
import { openRun, ownTaskKey, requireJournal, type RunTarget } from "./openRun";
import { configuredSettings, settingsThatCount } from "./settings";
import { taskMeant } from "./taskMeant";

export interface FinishOptions extends Pick<RunSettings, "check" | "message"> {
  /** By default the task whose worktree holds the target's `cwd`. */
  readonly id?: string;
  /** Also runs the commands that the document gives as the task's validation. */
  readonly validate?: boolean;
  /** Leaves the worktree and its branch. */
  readonly keep?: boolean;
  /** Lands work that was interrupted, lacks a file, is older than its task's text or comes before a dependency. */
  readonly anyway?: boolean;
  /** What the worker said at its end, with its outcome and its claims. */
  readonly lastMessage?: string;
  /** The `sealedTree` that the person was shown, if that may be older than the one in review. */
  readonly approvedTree?: string;
  readonly fallback?: RunSettings;
  /** For each command of the check. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export async function finishTask(target: RunTarget, options: FinishOptions = {}): Promise<FinishResult> {
  const { validate, anyway, approvedTree, lastMessage, fallback, timeoutMs, signal } = options;
  const run = openRun(target);
  const { settings: ofRun } = requireJournal(run);
  const [configured] = await Promise.all([configuredSettings(run), requireUsableGit(run)]);
  const settings = { check: options.check, message: options.message };
  const { check, message } = settingsThatCount({ settings, fallback }, ofRun, configured.settings);
  const call = await RunCall.open(run);
  const here = worktreeOf(target.cwd ?? ".")?.top;
  let [key, wasDone] = ["", false];
  await call.change((situation) => {
    const task = taskMeant(situation.states, options.id, ownTaskKey(run, target.cwd));
    const entry = entryOfTask(situation.states, task);
    const root = entry.work && join(entry.work.worktree, run.root);
    const report = lastMessage === undefined ? undefined : readReport(lastMessage, "", root);
    const events = finish(situation, task, call.holder, {
      check,
      message,
      validate,
      anyway,
      approvedTree,
      keepsWorktree: options.keep,
      report,
    });
    [key, wasDone] = [entry.key, events.length === 0];
    return events;
  });
  await carryOut(call, { mandate: { holder: call.holder }, timeoutMs, signal });

  const { journal } = call;
  const { id, phase, lastFailure } = entryOf(journal, key);
  const warnings = [...call.notes];
  const done = phase.kind === "done" ? phase : undefined;
  if (!done && !wasDone) {
    signal?.throwIfAborted();
    const changed = call.facts.work.get(key)?.changes.map(({ path }) => path) ?? [];
    const failure = lastFailure ?? { kind: "worktree", text: "The plan no longer has this task." };
    return { id, landed: false, base: journal.base, changed, checked: false, failure, warnings };
  }
  const commit = done?.reason === "merged" ? undefined : done?.commit;
  const checked = done?.isChecked === true && !wasDone;
  if (wasDone) warnings.push(`${quote(id)} was done already.`);
  else if (commit && !checked) warnings.push(uncheckedText([id]));
  if (here !== undefined && !existsSync(here))
    warnings.push(`The worktree that you were in is gone. Go on in ${run.checkout}.`);
  return { id, landed: true, base: journal.base, commit, changed: [...(done?.changed ?? [])], checked, warnings };
}
