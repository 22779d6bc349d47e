import { printable } from "../../base/text/words";
import { again, roundsOf, settingsText, situationAfter, tasksLeftAlone } from "../../runner";
import { chooseBase } from "../git";
import { openRun, type RunTarget } from "./openRun";
import { type RunOptions, termsOf } from "./runner";
import { takeSnapshot } from "./snapshot";

/** What `runPlan` would do, as text. It changes nothing. */
export async function describeRun(target: RunTarget, options: RunOptions): Promise<string> {
  const run = openRun(target);
  const [{ situation, hasRun, facts }, { settings, jobs }] = await Promise.all([
    takeSnapshot(run),
    termsOf(run, options),
  ]);
  const { states, journal } = situationAfter(situation, options.again ? again(situation, facts.landings) : []);
  const base =
    options.branch ?? (options.base === undefined && hasRun ? journal.base : await chooseBase(run, options.base));
  const rounds = roundsOf(states, jobs);
  const validations = options.validate ? states.plan.tasks.filter(({ done }) => !done) : [];
  return [
    ...settingsText(settings),
    ...validations.flatMap(({ id, source }) => source.validation.map(({ value }) => `Validation of ${id}: ${value}`)),
    rounds.length > 0
      ? `If every task took as long, they would land on ${base} in this order:`
      : "No task would start.",
    ...rounds.map((ids, index) => `  ${index + 1}. ${ids.join(", ")}`),
    ...tasksLeftAlone(states),
  ]
    .map(printable)
    .join("\n");
}
