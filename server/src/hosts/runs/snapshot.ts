// Looks at a run. It changes no worktree, index, branch or journal, and takes no lock.
import { existsSync } from "node:fs";
import type { RunConflict, RunState } from "../../protocol/run";
import {
  addUsage,
  applyAll,
  entryOf,
  type GitFacts,
  holderOf,
  type JournalState,
  NO_RUN,
  observe,
  recordedCommits,
  type RunEvent,
  runStateOf,
  type Sightings,
  type Situation,
  situationAfter,
  situationOf,
  watchedWorkOf,
} from "../../runner";
import { branchOfCheckout, readLandings, readWork, type StatusCache } from "../git";
import { pathFrom } from "../git/repository";
import { isAlive } from "../node/processes";
import { presentActivityOf } from "./activity";
import type { Run } from "./openRun";
import { readPlan, type RunPlan } from "./readPlan";
import { siteOf, taskViewOf } from "./site";
import { logOf, readJournal } from "./store";

export interface RunSnapshot {
  readonly plan: RunPlan;
  /** Without a run, it is that of an empty one. */
  readonly situation: Situation;
  readonly hasRun: boolean;
  readonly facts: RunFacts;
}

export interface RunFacts extends GitFacts {
  readonly conflicts: readonly RunConflict[];
  readonly warnings: readonly string[];
}

export interface LookOptions {
  /** A task at which a process is at work is running whatever its worktree holds. */
  readonly skipsBusyTasks?: boolean;
  readonly findsConflicts?: boolean;
  readonly statuses?: StatusCache;
}

export const beginning = (run: Run, base: string): RunEvent => ({
  kind: "begun",
  place: { checkout: pathFrom(run.commonFolder, run.checkout), file: run.file, root: run.root, list: run.list },
  base,
  planBranch: branchOfCheckout(run),
});

export async function readFacts(
  run: Run,
  plan: RunPlan,
  situation: Situation,
  options: LookOptions,
): Promise<RunFacts> {
  const { journal } = situation;
  const works = [...journal.tasks.values()].flatMap((entry) => {
    const { key, phase } = entry;
    const work = watchedWorkOf(entry);
    const isBusy = isAlive(holderOf(entry)) || isAlive(entry.command);
    const isSkipped = phase.kind === "preparing" || (isBusy && options.skipsBusyTasks);
    return work && !isSkipped ? { key, work, task: taskViewOf(plan, situation, key) } : [];
  });
  const [found, landed] = await Promise.all([
    works.length > 0
      ? readWork(siteOf(run, journal, plan), works, options)
      : { work: new Map(), conflicts: [], warnings: [] },
    journal.base === ""
      ? { landings: [], fates: new Map() }
      : readLandings(run, journal.base, run.file, run.list, recordedCommits(journal)),
  ]);
  return { ...found, ...landed, asOf: journal.length };
}

export async function takeSnapshot(run: Run, options: LookOptions = {}, given?: RunPlan): Promise<RunSnapshot> {
  const now = new Date().toISOString();
  const stored = readJournal(run.folder);
  const plan = given ?? readPlan(run, stored);
  const written = situationOf(
    plan,
    stored ?? applyAll(NO_RUN, [beginning(run, branchOfCheckout(run) ?? "")], now),
    now,
  );
  const facts = await readFacts(run, plan, written, options);
  const situation = situationAfter(written, observe(written, facts, isAlive));
  // What only this look has seen has no place in the journal yet, and so no number by which to tell it once.
  const journal = { ...situation.journal, news: written.journal.news };
  return { plan, situation: situationOf(plan, journal, now), hasRun: stored !== undefined, facts };
}

/** The logs in a run's folder, and what its agents are doing. */
export function logsOf(folder: string, { tasks }: JournalState): Pick<Sightings, "logs" | "live"> {
  const begun = [...tasks.values()].filter(({ startedAt }) => startedAt);
  const atWork = begun.filter(({ phase }) => phase.kind === "working" || phase.kind === "judging");
  return {
    logs: new Map(begun.map(({ key }) => [key, logOf(folder, key)] as const).filter(([, log]) => existsSync(log))),
    live: new Map(atWork.map(({ key }) => [key, presentActivityOf(folder, key)])),
  };
}

export async function stateOf(run: Run, statuses?: StatusCache): Promise<RunState> {
  const { plan, situation, hasRun, facts } = await takeSnapshot(run, { findsConflicts: true, statuses });
  const warnings = [...facts.warnings, ...(plan.keptBecause === undefined ? [] : [plan.keptBecause])];
  return runStateOf(situation, {
    ...facts,
    ...logsOf(run.folder, situation.journal),
    file: plan.file,
    hasRun,
    warnings,
  });
}

/** Lays what the agents are doing now over an older state. It asks git nothing. */
export function withPresentActivity({ folder }: Run, state: RunState): RunState {
  const journal = readJournal(folder);
  if (!journal) return state;
  const { live } = logsOf(folder, journal);
  const entries = new Map([...live].map(([key, present]) => [entryOf(journal, key).id, { key, ...present }]));
  const tasks = state.tasks.map((task) => {
    const present = entries.get(task.id);
    if (!present) return { ...task, activity: undefined };
    return {
      ...task,
      activity: present.activity,
      usage: addUsage(entryOf(journal, present.key).dialogue.usage, present.usage),
    };
  });
  return { ...state, tasks, usage: [...live.values()].reduce((sum, { usage }) => addUsage(sum, usage), journal.usage) };
}
