import { once } from "node:events";
import { join } from "node:path";
import { Refusal } from "../../../base/refusal";
import { printable } from "../../../base/text/words";
import type { RunSettings, RunState } from "../../../protocol/run";
import { endText, finishText, hasTrouble, progressText, startText, statusText } from "../../../runner";
import { endRun, findRun, finishTask, markTask, openRun, runStatus, type RunTarget, startTasks } from "../../runs";
import { loadPlan, type PlanFlags } from "../input";
import { note, print } from "../output";
import { type FormatFlag, printResult } from "../printResult";
import { interruption, splitFileFromIds, targetOf, TROUBLE } from "../runArguments";

export interface RunFlags extends PlanFlags, RunSettings, FormatFlag {
  readonly base?: string;
  readonly branch?: string;
  readonly again?: boolean;
  readonly anyway?: boolean;
  readonly tick?: boolean;
  readonly jobs?: number;
  readonly retries?: number;
  /** In milliseconds. */
  readonly timeout?: number;
  readonly validate?: boolean;
  readonly dryRun?: boolean;
  readonly here?: boolean;
  readonly watch?: boolean;
  readonly keep?: boolean;
}

type Words = readonly (string | undefined)[];

/** Before a run begins, says which of several lists it takes, and whether the project file is broken. */
export async function introducePlan(target: RunTarget, flags: RunFlags): Promise<void> {
  if (target.file !== undefined && !flags.here && !findRun(target)) await loadPlan(target.file, flags);
}

export async function start(words: Words, flags: RunFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, Infinity);
  const target = targetOf(file, flags);
  await introducePlan(target, flags);
  const result = await startTasks(target, { ...flags, settings: flags, ids, signal: interruption() });
  printResult(flags, result, startText);
  if (result.failed.length > 0) process.exitCode = TROUBLE;
}

export async function status(file: string | undefined, flags: RunFlags): Promise<void> {
  if (flags.watch) return watchStatus(targetOf(file, flags), flags);
  const state = await runStatus(targetOf(file, flags));
  printResult(flags, state, (each) => statusText(each));
  if (hasTrouble(state)) process.exitCode = TROUBLE;
}

/** A terminal shows the last state. Anything else gets each state in turn, and JSON one to a line. */
async function watchStatus(target: RunTarget, { format }: FormatFlag): Promise<void> {
  const [{ watchRuns }, { createLogUpdate }] = await Promise.all([import("../../runs/watch"), import("log-update")]);
  const { checkout, file, list } = openRun(target);
  const replace =
    process.stdout.isTTY && format === "text" ? createLogUpdate(process.stdout, { showCursor: true }) : print;
  const textOf = (state: RunState): string =>
    format === "json"
      ? JSON.stringify(state)
      : [...statusText(state).split("\n"), ...state.warnings].map(printable).join("\n");
  let shown: string | undefined;
  const show = (state: RunState): void => {
    if (shown !== textOf(state)) replace((shown = textOf(state)));
  };
  const watcher = watchRuns(checkout, (runs) => {
    const run = runs.find((each) => each.file === join(checkout, file) && each.list === list);
    if (run?.state) show(run.state);
    else if (run?.refusal) note(run.refusal);
    else
      runStatus({ ...target, file: join(checkout, file), list }).then(show, (error: unknown) =>
        note((error as Error).message),
      );
  });
  await once(interruption(), "abort");
  watcher.dispose();
}

export async function finish(words: Words, flags: RunFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, 1);
  const result = await finishTask(targetOf(file, flags), { ...flags, id: ids[0], signal: interruption() });
  printResult(flags, result, finishText);
  if (!result.landed) process.exitCode = TROUBLE;
}

export async function mark(words: Words, flags: RunFlags): Promise<void> {
  const given = words.filter((word) => word !== undefined);
  const state = (["done", "held", "open"] as const).find((each) => each === given.at(-1));
  if (!state) throw new Refusal('The last word must be done, held or open, as in "orchplan mark tasks.md csv held".');
  const { file, ids } = splitFileFromIds(given.slice(0, -1), 1);
  const result = await markTask(targetOf(file, flags), ids[0], state);
  printResult(flags, result, ({ progress, tasks }) => `Marked as ${state}. ${progressText(progress, tasks)}.`);
}

export async function end(file: string | undefined, flags: RunFlags): Promise<void> {
  printResult(flags, await endRun(targetOf(file, flags), flags), endText);
}
