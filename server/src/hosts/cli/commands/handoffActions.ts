import { resolve } from "node:path";
import { Refusal } from "../../../base/refusal";
import { normalizeId } from "../../../planner/formats/model";
import { requireTask } from "../../../planner/output/explanation";
import { brief } from "../../../planner/run/brief";
import { next, nextText } from "../../../planner/run/next";
import { scopeReportText } from "../../../planner/run/verify";
import { findTask, type Plan } from "../../../planner/schedule/plan";
import { Projects } from "../../node/projects";
import { pathFrom } from "../../node/repository";
import type { RunTarget } from "../../node/runs";
import { findRun } from "../../node/runs/openRun";
import { loadPlan, type PlanFlags, STDIN } from "../input";
import { print } from "../output";
import { type FormatFlag, printResult } from "../printResult";
import { splitFileFromIds, targetOf } from "../runArguments";

export interface HandoffFlags extends PlanFlags, FormatFlag {
  readonly done?: string[];
  readonly running?: string[];
  readonly base?: string;
}

const runs = () => import("../../node/runs");

/** The run that the arguments mean, if one has begun. */
function begunRun(file: string | undefined, flags: PlanFlags): RunTarget | undefined {
  const target = file === STDIN ? undefined : targetOf(file, flags);
  return target && findRun(target) ? target : undefined;
}

function required(name: string, value: string | undefined): string {
  if (value === undefined) throw new Refusal(`missing required argument '${name}'`);
  return value;
}

/** An id may hold a comma itself, and a script may have no id to give. */
const idsIn = (plan: Plan, values: readonly string[] = []): string[] =>
  values
    .flatMap((value) => (findTask(plan, normalizeId(value)) ? value : value.split(/[,\n]/)))
    .filter((id) => id.trim());

export async function printBrief(words: readonly (string | undefined)[], flags: HandoffFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, 1);
  const run = begunRun(file, flags);
  if (run) return print(await (await runs()).briefOfTask(run, ids[0]));
  const [path, id] = [required("file", file), required("id", ids[0])];
  const { analysis, plan, listNumber } = await loadPlan(path, flags);
  const taskFile = { path: pathFrom(new Projects(flags.root).rootOf(path), resolve(path)), list: listNumber };
  print(brief(plan, requireTask(plan, id), path === STDIN ? undefined : taskFile, analysis));
}

export async function printNext(file: string | undefined, flags: HandoffFlags): Promise<void> {
  const given = (plan: Plan) => ({ done: idsIn(plan, flags.done), running: idsIn(plan, flags.running) });
  const run = begunRun(file, flags);
  if (run) return printResult(flags, await (await runs()).nextInRun(run, given), nextText);
  const { plan } = await loadPlan(required("file", file), flags);
  const { done, running } = given(plan);
  printResult(flags, next(plan, done, running), nextText);
}

export async function printVerification(words: readonly (string | undefined)[], flags: HandoffFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, 1);
  const run = begunRun(file, flags);
  let verification = run && (await (await runs()).verifyTask(run, ids[0], flags.base));
  if (!verification) {
    if (run && (file === undefined || ids.length === 0))
      throw new Refusal("The task has no worktree in this run. To verify other work, name the task file and the task.");
    const [path, id] = [required("file", file), required("id", ids[0])];
    const { verifyCheckout } = await import("../../node/verify");
    verification = await verifyCheckout(await loadPlan(path, flags), { id, root: flags.root, base: flags.base });
  }
  printResult(flags, verification, scopeReportText);
  if (!verification.ok) process.exitCode = 1;
}
