// `orchplan run`.
import { unique } from "../../base/collections";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import type { RunNews, RunSettings, RunState } from "../../protocol/run";
import {
  again,
  agentChoiceOf,
  agentFor,
  holderOf,
  inTurn,
  isSameHolder,
  isWorker,
  mergeSettings,
  namesOf,
  type Situation,
  takeOver,
  tasksLeftAlone,
} from "../../runner";
import { agentNamed } from "../agents";
import { beginCall, type BeginOptions, takenAsDone, warningsBeforeWork } from "./begin";
import type { RunCall } from "./call";
import { carryOut } from "./loop";
import { openRun, type Run, type RunTarget } from "./openRun";
import { readPlan, type RunPlan } from "./readPlan";
import { configuredSettings, rememberInRepository, type RunnerLimits, settingsThatCount } from "./settings";
import { stateOf } from "./snapshot";
import { readJournal } from "./store";

export interface RunOptions extends BeginOptions, RunnerLimits {
  /** Also runs the commands that the document gives as a task's validation. */
  readonly validate?: boolean;
  /** Does the tasks once more that a run has landed. */
  readonly again?: boolean;
  /** It does not end while a task waits for a person. */
  readonly staysForAnswers?: boolean;
  /** Stops the agents and their children. Their work stays. */
  readonly signal?: AbortSignal;
  readonly onNews?: (news: RunNews) => void;
}

/** What a run would go by, from the flags down to the defaults. */
export async function termsOf(run: Run, options: RunOptions) {
  const configured = await configuredSettings(run);
  const {
    jobs = 4,
    retries = 1,
    timeoutMs,
  } = mergeSettings<RunnerLimits>(options, configured.limits, options.fallback);
  const settings = settingsThatCount(options, readJournal(run.folder)?.settings, configured.settings);
  return { settings, jobs, retries, timeoutMs };
}

/** Carries the plan out until nothing more can start, or `signal` stops it. Gives the state that it leaves. */
export async function runPlan(target: RunTarget, options: RunOptions): Promise<RunState> {
  const run = openRun(target);
  const { settings, jobs, retries, timeoutMs } = await termsOf(run, options);
  const plan = readPlan(run, readJournal(run.folder));
  await requireUsableAgents(run, plan, settings);
  const call = await beginCall(run, options);
  let told = readJournal(run.folder)?.length ?? 0;
  const tellNews = (): void => {
    const { news, length } = call.journal;
    for (const each of news.filter(({ number }) => number > told)) options.onNews?.(each);
    told = length;
  };
  const { startedAt } = await call.change((situation) => {
    const { runner } = situation.journal;
    if (runner)
      throw new Refusal(`Process ${runner.pid} is running this plan already. "orchplan status --watch" follows it.`);
    return inTurn(situation, [
      (now) => (options.again ? again(now, call.facts.landings) : []),
      (now) => takeOver(now, call.holder),
    ]);
  });

  try {
    const hasWork = call.situation.states.plan.tasks.some(({ done }) => !done);
    await call.say(
      ...takenAsDone(call),
      ...unusedChoices(plan, settings),
      ...(hasWork ? await warningsBeforeWork(call) : []),
    );
    const { validate, staysForAnswers, signal } = options;
    const mandate = { holder: call.holder, runner: { jobs, retries, validate, staysForAnswers } };
    const onRound = async (situation: Situation): Promise<void> => {
      await call.say(...tasksLeftAlone(situation.states), ...othersAtWork(call, situation));
      tellNews();
    };
    await carryOut(call, { mandate, timeoutMs, signal, onRound });
    const hasLanded = [...call.journal.tasks.values()].some(
      ({ phase, endedAt = "", dialogue }) =>
        phase.kind === "done" && phase.reason === "landed" && dialogue.agent && endedAt >= startedAt,
    );
    if (hasLanded) await call.say(...(await rememberInRepository(run, options.settings ?? {})));
  } finally {
    await call.record({ kind: "runnerEnded" });
    tellNews();
  }
  return stateOf(run);
}

/** Otherwise worktrees would be made and set up for agents that cannot work in them. */
async function requireUsableAgents({ checkout }: Run, { written }: RunPlan, settings: RunSettings): Promise<void> {
  const chosen = written.tasks.filter(isWorker).map((task) => agentFor(settings, task));
  if (chosen.some((name) => name.trim() === ""))
    throw new Refusal(
      settings.agent === undefined
        ? 'No agent is chosen. Give --agent, or keep one for this repository with "git config orchplan.agent AGENT".'
        : "The agent's command is empty.",
    );
  for (const agent of unique([...chosen, settings.reviewer ?? ""].filter(Boolean)).map(agentNamed)) {
    if (settings.budget && !agent.givesCost)
      throw new Refusal(
        `${quote(agent.name)} does not say what it costs, so no budget could hold. Give --budget 0 to run without one.`,
      );
    const reason = await agent.whyUnusable(checkout);
    if (reason !== undefined) throw new Refusal(reason);
  }
}

function unusedChoices({ written }: RunPlan, { agentFor: choices = [] }: RunSettings): string[] {
  const names = new Set(written.tasks.flatMap(namesOf));
  return choices
    .filter(Boolean)
    .map(agentChoiceOf)
    .filter(({ name }) => !names.has(name))
    .map(({ name }) => `No task has the id, workstream or role ${quote(name)}, so its --agent-for is not used.`);
}

const othersAtWork = ({ holder }: RunCall, { journal }: Situation): string[] =>
  [...journal.tasks.values()].flatMap((entry) => {
    const other = holderOf(entry);
    if (!other || isSameHolder(other, holder) || !entry.command) return [];
    return `Process ${entry.command.pid} is still at work on ${quote(entry.id)}. The run waits for it.`;
  });
