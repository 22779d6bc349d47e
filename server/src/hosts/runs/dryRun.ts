import { printable } from "../../base/text/words";
import { roundsOf, tasksLeftAlone } from "../../runner";
import { agentCommandOf } from "../agents/agents";
import { chooseBase } from "../git/base";
import { lookAt } from "./look";
import { openRun, type RunTarget } from "./openRun";
import { DEFAULT_JOBS, type RunOptions } from "./runner";

/** What `runPlan` would do, as text. It changes nothing. */
export async function describeRun(target: RunTarget, options: RunOptions): Promise<string> {
  const run = openRun(target);
  const { standing, record } = await lookAt(run);
  const base = options.base === undefined && record ? record.base : await chooseBase(run, options.base);
  const rounds = roundsOf(standing, options.jobs ?? DEFAULT_JOBS);
  const validations = options.validate ? standing.plan.tasks.filter(({ done }) => !done) : [];
  return [
    `Setup: ${(options.setup ?? record?.setup) || "none"}`,
    `Agent: ${agentCommandOf(options.agent)}`,
    `Check: ${(options.check ?? record?.check) || "none"}`,
    ...validations.flatMap(({ id, source }) => source.validation.map(({ value }) => `Validation of ${id}: ${value}`)),
    rounds.length > 0
      ? `If every task took as long, they would land on ${base} in this order:`
      : "No task would start.",
    ...rounds.map((ids, index) => `  ${index + 1}. ${ids.join(", ")}`),
    ...tasksLeftAlone(standing),
  ]
    .map(printable)
    .join("\n");
}
