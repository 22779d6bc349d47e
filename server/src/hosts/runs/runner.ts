// The loop of `orchplan run`. All that it knows is in the record and in git, so a new one goes on where a killed one stood.
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import { recordOfTask, type RunSettings, tasksLeftAlone, tasksToRun } from "../../runner";
import type { RunState } from "../../protocol/run";
import { gitAnswer } from "../git/git";
import { programPath } from "../node/programPath";
import { isAgentName } from "../agents/agents";
import { changeRecord, changeRun, type RunBeingChanged } from "./changeRun";
import type { DriveOptions } from "./drive";
import { Drivers } from "./drivers";
import { removeUnlessNeeded } from "./end";
import { stateOf } from "./look";
import { openRun, type Run, type RunTarget } from "./openRun";
import { reserve } from "./prepare";
import { isAlive, processAtWork, thisProcess } from "../node/processes";
import { rememberSettings, warningsBeforeWork } from "./start";

export const DEFAULT_JOBS = 4;
/** People edit the plan, and mark and finish tasks, while it runs. */
const POLL_MS = 1_000;
/** A look reads every idle worktree, which is slow in a large repository, so the pause is at least this many looks long. */
const LOOKS_PER_PAUSE = 10;
const LONGEST_PAUSE_MS = 10_000;

type Say = (text: string) => void;

export interface RunOptions extends DriveOptions, RunSettings {
  readonly jobs?: number;
  readonly base?: string;
}

/** Carries the plan out until nothing more can start, or `signal` stops it. Gives the state that it leaves. */
export async function runPlan(target: RunTarget, options: RunOptions): Promise<RunState> {
  const { agent, onEvent } = options;
  if (agent.trim() === "") throw new Refusal("The agent's command is empty.");
  if (isAgentName(agent) && !programPath(agent))
    throw new Refusal(`${agent} is not on the PATH. Install it, or give --agent a whole command line.`);
  const run = openRun(target);
  // Otherwise every agent would do its work, only to be blamed for a commit that git refuses.
  if ((await gitAnswer(run.anyFolder, ["var", "GIT_COMMITTER_IDENT"])) === undefined)
    throw new Refusal('Git does not know who commits. Set user.name and user.email with "git config".');
  const said = new Set<string>();
  const say = (text: string): void => {
    if (!said.has(text)) onEvent?.({ kind: "note", text });
    said.add(text);
  };
  await changeRun(run, (look) => takeOver(run, look, options, say), { base: options.base });

  const drivers = new Drivers(run, options);
  await keepLaunching(run, drivers, options.jobs ?? DEFAULT_JOBS, say).catch(drivers.fail);
  await drivers.untilAllEnd().finally(() => changeRecord(run, (record) => (record.runner = undefined)));
  return stateOf(run);
}

async function keepLaunching(run: Run, drivers: Drivers, jobs: number, say: Say): Promise<void> {
  while (!drivers.stop.aborted) {
    const [before, began] = [drivers.keys, Date.now()];
    const { reservations, othersAtWork } = await changeRun(run, (look) =>
      chooseTasks(run, look, before, jobs, say),
    ).catch((error: unknown) => {
      // A plan that is saved half typed must not stop the agents.
      if (!(error instanceof Refusal) || before.size === 0) throw error;
      say(error.message);
      return { reservations: [], othersAtWork: 0 };
    });
    drivers.launch(reservations);
    const now = drivers.keys;
    // A task that ended during the choice may have made others ready.
    if ([...before].some((key) => !now.has(key))) continue;
    if (now.size + othersAtWork === 0) return;
    await drivers.untilOneEnds(Math.min(Math.max(POLL_MS, (Date.now() - began) * LOOKS_PER_PAUSE), LONGEST_PAUSE_MS));
  }
}

async function takeOver(run: Run, look: RunBeingChanged, options: RunOptions, say: Say): Promise<void> {
  const { record, standing } = look;
  if (isAlive(record.runner))
    throw new Refusal(
      `Process ${record.runner.pid} is running this plan already. "orchplan status --watch" follows it.`,
    );
  record.runner = thisProcess();
  rememberSettings(record, options);
  for (const id of standing.failures.keys())
    Object.assign(recordOfTask(standing, { id }), { hasFailed: undefined, endedAt: undefined, belongsToRunner: true });
  // A kill may have come between a landing and the removal of its worktree.
  for (const task of record.tasks) {
    if (task.landed && task.work && task.belongsToRunner && !(await removeUnlessNeeded(run, record, task, task.work)))
      task.work = undefined;
  }
  if (standing.plan.tasks.some(({ done }) => !done)) (await warningsBeforeWork(run, look)).forEach(say);
}

async function chooseTasks(run: Run, look: RunBeingChanged, active: ReadonlySet<string>, jobs: number, say: Say) {
  const { standing, facts, record } = look;
  tasksLeftAlone(standing).forEach(say);
  const others = record.tasks.flatMap((task) => {
    const busy = active.has(task.key) ? undefined : processAtWork(task);
    return facts.busy.has(task.key) && !active.has(task.key) ? { id: task.id, pid: busy?.pid } : [];
  });
  for (const { id, pid } of others)
    if (pid) say(`Process ${pid} is still at work on ${quote(id)}. The run waits for it.`);
  const free = Math.min(jobs, standing.plan.cap) - active.size - others.length;
  const chosen = tasksToRun(standing, facts)
    .map((task) => recordOfTask(standing, task))
    .filter(({ key }) => !active.has(key))
    .slice(0, Math.max(free, 0));
  for (const task of chosen) task.belongsToRunner = true;
  return { reservations: await reserve(run, look, chosen), othersAtWork: others.length };
}
