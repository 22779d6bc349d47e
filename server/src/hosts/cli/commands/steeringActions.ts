// The commands with which a person answers, looks and takes back.
import { setTimeout as pause } from "node:timers/promises";
import { Refusal } from "../../../base/refusal";
import { series } from "../../../base/text/words";
import type { RunState } from "../../../protocol/run";
import { undoText } from "../../../runner";
import { tailOf } from "../../process/logs";
import { activityOfTask, allowPaths, diffOfTask, lastRunState, replyToTask, undoTask } from "../../runs";
import type { ActivityLine } from "../../runs/activity";
import type { PlanFlags } from "../input";
import { note, print } from "../output";
import { type FormatFlag, printResult } from "../printResult";
import { interruption, splitFileFromIds, targetOf, TROUBLE } from "../runArguments";

export interface SteeringFlags extends PlanFlags, FormatFlag {
  readonly follow?: boolean;
  readonly withDependants?: boolean;
}

export interface ReportFlags extends PlanFlags {
  readonly format: "text" | "markdown" | "html" | "json";
}

const FOLLOW_MS = 200;

const goesOnText = ({ runnerPid }: RunState): string =>
  runnerPid === undefined ? 'It goes on with the next "orchplan run".' : "The run goes on with it.";

export async function reply(words: readonly string[], flags: SteeringFlags): Promise<void> {
  const text = words.at(-1);
  if (text === undefined || words.length > 3)
    throw new Refusal(`Give the task and one text in quotes, as in: orchplan reply tasks.md csv 'Use semicolons.'`);
  const { file, ids } = splitFileFromIds(words.slice(0, -1), 1);
  const state = await replyToTask(targetOf(file, flags), ids[0], text);
  printResult(flags, state, () => `Its agent will hear that. ${goesOnText(state)}`);
}

export async function allow(words: readonly string[], flags: SteeringFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, Infinity);
  const [id, ...paths] = ids;
  if (paths.length === 0)
    throw new Refusal('Give the task and its files, as in "orchplan allow tasks.md csv src/index.ts".');
  const state = await allowPaths(targetOf(file, flags), id, paths);
  printResult(flags, state, () => `Granted ${series(paths, "and", 8)}. ${goesOnText(state)}`);
}

export async function undo(words: readonly string[], flags: SteeringFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, 1);
  const result = await undoTask(targetOf(file, flags), ids[0], { ...flags, signal: interruption() });
  printResult(flags, result, undoText);
  if (result.undone.length === 0) process.exitCode = TROUBLE;
}

export async function diff(words: readonly string[], flags: SteeringFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, 1, { mayHaveEnded: true });
  const patch = await diffOfTask(targetOf(file, flags), ids[0]);
  if (patch === "") note("It has changed no file.");
  // Only a terminal could be driven by the text, and a patch that goes elsewhere must still apply.
  else if (process.stdout.isTTY) print(patch);
  else process.stdout.write(patch);
}

function activityText({ at, kind, text }: ActivityLine): string {
  const opening = `${new Date(at).toTimeString().slice(0, 8)}  ${(kind === "other" ? "" : kind).padEnd(6)} `;
  return opening + text.trimEnd().replaceAll("\n", `\n${" ".repeat(opening.length)}`);
}

export async function log(words: readonly string[], flags: SteeringFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, 1, { mayHaveEnded: true });
  const target = targetOf(file, flags);
  for (let fromByte = 0; ;) {
    const { lines, nextByte, isLive, log: whole } = await activityOfTask(target, ids[0], fromByte);
    lines.map(activityText).forEach(print);
    if (nextByte === fromByte && !(flags.follow && isLive)) {
      const tail = fromByte === 0 ? tailOf(whole) : "";
      if (tail) print(tail);
      note(fromByte > 0 || tail ? `All that its commands printed is in ${whole}` : "No agent has worked on it yet.");
      return;
    }
    if (nextByte === fromByte) await pause(FOLLOW_MS);
    fromByte = nextByte;
  }
}

export async function report(file: string | undefined, flags: ReportFlags): Promise<void> {
  const [state, { reportOf }] = await Promise.all([
    lastRunState(targetOf(file, flags)),
    import("../../../runner/report"),
  ]);
  print(reportOf(state, flags.format));
}
