import { join } from "node:path";
import { type EditRules, rulesOf, situationOf } from "../../runner";
import { worktreeAt } from "../git/repository";
import { runOf } from "../runs/openRun";
import { inputsOf, readPlan } from "../runs/readPlan";
import { readJournal } from "../runs/store";

/** It does not ask git, so a neighbour that was merged by hand still counts as at work. `files` are those that it read. */
export function readEditRules(
  commonFolder: string,
  folder: string,
  key: string,
): { rules?: EditRules; files: string[] } {
  const journal = readJournal(folder);
  if (!journal) return { files: [] };
  const run = runOf(commonFolder, { folder, journal });
  const plan = readPlan(run, journal);
  const situation = situationOf(plan, journal, new Date().toISOString());
  const task = situation.states.tasks.get(key);
  // Which plan counts depends on the branch that the checkout is on.
  const head = join(worktreeAt(run.checkout)?.gitFolder ?? commonFolder, "HEAD");
  return { rules: task && rulesOf(situation, task), files: [...inputsOf(run, plan), head] };
}
