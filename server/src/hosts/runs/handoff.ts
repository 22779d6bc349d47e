// `next`, `brief` and `verify` as they answer while there is a run.
import { join, resolve } from "node:path";
import {
  claimVerdict,
  entryOfTask,
  isByHand,
  type Message,
  openWorkOf,
  promptsFor,
  reviewBrief,
  rulesOf,
  type Situation,
  type Task,
  verify,
} from "../../runner";
import { pathFromRoot } from "../git/checkout";
import { worktreeOf } from "../git/repository";
import { noChangeWarning, staleBaseWarnings, type Verification } from "../node/verify";
import { openRun, ownTaskKey, type Run, type RunTarget } from "./openRun";
import type { RunPlan } from "./readPlan";
import { takeSnapshot } from "./snapshot";
import { taskMeant } from "./taskMeant";

/** `given` stands in for the file, as a draft does. Without a run, the situation is that of an empty one. */
export const situationOfTarget = async (target: RunTarget, given?: RunPlan): Promise<Situation> =>
  (await takeSnapshot(openRun(target), { skipsBusyTasks: true }, given)).situation;

/** Those of `paths`, from the project root, that only a person may grant to the task. */
export async function pathsForPerson(target: RunTarget, id: string, paths: readonly string[]): Promise<string[]> {
  const situation = await situationOfTarget(target);
  const rules = rulesOf(situation, taskMeant(situation.states, id, undefined));
  return paths.filter((path) => claimVerdict(rules, situation.written.files, path) === "person");
}

/** Present if a person must approve the task's work. `tree` is what was put before them, if anything was. */
export async function reviewOf(target: RunTarget, id: string): Promise<{ tree?: string } | undefined> {
  const { states, journal } = await situationOfTarget(target);
  const entry = entryOfTask(states, taskMeant(states, id, undefined));
  if (entry.phase.kind === "review") return { tree: entry.phase.sealed.tree };
  return journal.settings.review && openWorkOf(entry) ? {} : undefined;
}

const fileOf = ({ root, file, list }: Run) => ({ path: pathFromRoot(root, file), list });

const contextOf = ({ sources, paths, written, analysis }: RunPlan, { journal, states }: Situation) => ({
  ...{ sources, paths, written, journal },
  workspace: analysis.options.workspace,
  entries: states.entries,
});

export const promptsOf = (run: Run, plan: RunPlan, situation: Situation, task: Task, messages?: readonly Message[]) =>
  promptsFor(situation.states.plan, task, fileOf(run), { ...contextOf(plan, situation), messages });

export const reviewPromptOf = (run: Run, plan: RunPlan, situation: Situation, task: Task, diff: string): string =>
  reviewBrief(situation.states.plan, task, fileOf(run), contextOf(plan, situation), diff);

/** It also serves a plan whose run has not begun. Without an id, the task is that of the worktree at `cwd`. */
export async function briefOfTask(target: RunTarget, id?: string): Promise<string> {
  const run = openRun(target);
  const { plan, situation } = await takeSnapshot(run, { skipsBusyTasks: true });
  return promptsOf(run, plan, situation, taskMeant(situation.states, id, ownTaskKey(run, target.cwd))).brief;
}

/** Nothing if the task has no worktree in the run, or the caller asks about another worktree or base. */
export async function verifyTask(target: RunTarget, id?: string, base?: string): Promise<Verification | undefined> {
  const run = openRun(target);
  const { situation, facts } = await takeSnapshot(run);
  const { states, journal } = situation;
  const task = taskMeant(states, id, ownTaskKey(run, target.cwd));
  const entry = entryOfTask(states, task);
  const [work, found] = [openWorkOf(entry), facts.work.get(entry.key)];
  if (!work || !found?.hasWorktree || (base ?? journal.base) !== journal.base) return undefined;
  if (target.root !== undefined && worktreeOf(resolve(target.cwd ?? ".", target.root))?.top !== work.worktree)
    return undefined;
  const report = verify(states.plan, task, found.changes, rulesOf(situation, task));
  if (!report.ok && !isByHand(entry.phase))
    report.warnings.push('To keep a file that the task needs, claim it with a "Needs" line in your last message.');
  if (found.changes.length === 0) report.warnings.push(noChangeWarning(journal.base, work.worktree));
  report.warnings.push(...(await staleBaseWarnings(work.worktree, journal.base)));
  return { ...report, root: join(work.worktree, run.root), base: found.since ?? null };
}
