// A person's word on a task. It is an event, which is how a live runner hears of it.
import { isAbsolute, join, posix } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import type { RunSettings, RunState, TaskMark } from "../../protocol/run";
import {
  allow,
  entryOfTask,
  holderOf,
  mark,
  reply,
  type RunEvent,
  type Situation,
  type Task,
  workersOf,
} from "../../runner";
import { pathFrom, realPathOf, worktreeOf } from "../git/repository";
import { endProcessTree, isAlive } from "../node/processes";
import { beginCall } from "./begin";
import { RunCall } from "./call";
import { openRun, ownTaskKey, type Run, type RunTarget } from "./openRun";
import { stateOf } from "./snapshot";
import { readJournal } from "./store";
import { taskMeant } from "./taskMeant";

const STOPPING_MS = 30_000;

async function steer(
  call: RunCall,
  target: RunTarget,
  id: string | undefined,
  choose: (situation: Situation, task: Task) => RunEvent[],
) {
  await call.change((situation) =>
    choose(situation, taskMeant(situation.states, id, ownTaskKey(call.run, target.cwd))),
  );
  return stateOf(call.run);
}

/** Says what git cannot know. It begins a run if there is none. */
export async function markTask(target: RunTarget, id: string | undefined, given: TaskMark): Promise<RunState> {
  const call = await beginCall(openRun(target), {});
  let warnings: string[] = [];
  const state = await steer(call, target, id, (situation, meant) => {
    const hasWork = (task: Task) =>
      !task.done && call.facts.work.get(entryOfTask(situation.states, task).key)?.changes.length;
    warnings = workersOf(meant)
      .filter((task) => given === "done" && hasWork(task))
      .map((task) => `The work of ${quote(task.id)} has not landed. To land it, mark the task as open and finish it.`);
    return mark(situation, meant, given, call.facts.landings);
  });
  return { ...state, warnings: [...warnings, ...state.warnings] };
}

/** A live runner takes them up at once. */
export async function changeSettings(target: RunTarget, settings: RunSettings): Promise<RunState> {
  const call = await beginCall(openRun(target), { settings });
  await call.change(() => []);
  return stateOf(call.run);
}

export const replyToTask = async (target: RunTarget, id: string | undefined, text: string): Promise<RunState> =>
  steer(await RunCall.open(openRun(target)), target, id, (situation, task) => reply(situation, task, text));

export async function allowPaths(
  target: RunTarget,
  id: string | undefined,
  paths: readonly string[],
): Promise<RunState> {
  const run = openRun(target);
  const fromRoot = paths.map((path) => pathFromProjectRoot(run, path));
  return steer(await RunCall.open(run), target, id, (situation, task) => allow(situation, task, fromRoot));
}

/** A relative path counts from the project root, as in every message. An absolute one may lie in any worktree. */
function pathFromProjectRoot({ root, commonFolder }: Run, path: string): string {
  if (!isAbsolute(path)) return posix.normalize(path.replaceAll("\\", "/")).replace(/\/$/, "");
  const worktree = worktreeOf(path);
  if (worktree?.commonFolder !== commonFolder) throw new Refusal(`${path} is not in this repository.`);
  return pathFrom(join(worktree.top, root), realPathOf(path));
}

/** Stops the runner, or the call that holds a task, as Ctrl+C does. Windows has no such signal. */
export async function stopRun(target: RunTarget, id?: string): Promise<void> {
  const journal = readJournal(openRun(target).folder);
  const entries = [...(journal?.tasks.values() ?? [])].filter((entry) => id === undefined || entry.id === id);
  const holders = [...(id === undefined ? [journal?.runner] : []), ...entries.map(holderOf)].flatMap((each) =>
    isAlive(each) ? each : [],
  );
  for (const pid of new Set(holders.map((holder) => holder.pid))) {
    if (process.platform === "win32") await endProcessTree(pid);
    else process.kill(pid, "SIGINT");
  }
  const deadline = Date.now() + STOPPING_MS;
  while (holders.some(isAlive)) {
    if (Date.now() > deadline)
      throw new Refusal(`Process ${holders.find(isAlive)?.pid ?? ""} was asked to stop, but is still at work.`);
    await pause(50);
  }
}
