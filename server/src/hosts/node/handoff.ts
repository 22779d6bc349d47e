// `next`, `brief` and `verify` for the command line and MCP. A run that has begun answers; otherwise the file alone does.
import { resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import { requireTask } from "../../planner/output/explanation";
import { promptsFor } from "../../runner/prompts";
import { type Next, next } from "../../runner/next";
import type { Plan } from "../../planner/schedule/plan";
import { type OpenedPlan, pathOfPlan } from "./loader";
import { NO_FILE, Projects } from "./projects";
import { pathFrom } from "../git/repository";
import { findRun, type RunTarget } from "../runs/openRun";
import type { Verification } from "./verify";

export interface HandoffSubject {
  /** Absent for a text that is no file on disk. */
  readonly target?: RunTarget;
  readonly root?: string;
  /** Opens the plan where there is no run. */
  open(): OpenedPlan | Promise<OpenedPlan>;
}

/** What the caller says on top of the file and the run. It gets the plan, since an id may hold a separator. */
export type GivenProgress = (plan: Plan) => { done?: string[]; running?: string[] };

const runs = () => import("../runs");

const begunRunOf = ({ target }: HandoffSubject): RunTarget | undefined =>
  target && findRun(target) ? target : undefined;

function requireId(id: string | undefined): string {
  if (id === undefined) throw new Refusal("missing required argument 'id'");
  return id;
}

export async function nextOf(subject: HandoffSubject, given: GivenProgress): Promise<Next> {
  const run = begunRunOf(subject);
  const plan = run ? await (await runs()).planInRun(run) : (await subject.open()).plan;
  const { done, running } = given(plan);
  return next(plan, done, running);
}

export async function briefOf(subject: HandoffSubject, id: string | undefined): Promise<string> {
  const run = begunRunOf(subject);
  if (run) return (await runs()).briefOfTask(run, id);
  const opened = await subject.open();
  const { path, plan, analysis, listNumber: list } = opened;
  const file =
    path === NO_FILE
      ? undefined
      : { path: pathFrom(new Projects(subject.root).rootOf(path), resolve(pathOfPlan(opened))), list };
  const context = { sources: analysis.sources, workspace: analysis.options.workspace };
  return promptsFor(plan, requireTask(plan, requireId(id)), file, context).brief;
}

export async function verificationOf(
  subject: HandoffSubject,
  id: string | undefined,
  base: string | undefined,
): Promise<Verification> {
  const run = begunRunOf(subject);
  const inRun = run && (await (await runs()).verifyTask(run, id, base));
  if (inRun) return inRun;
  if (run && (run.file === undefined || id === undefined))
    throw new Refusal("The task has no worktree in this run. To verify other work, name the task file and the task.");
  const [opened, { verifyCheckout }] = await Promise.all([subject.open(), import("./verify")]);
  return verifyCheckout(opened, { id: requireId(id), root: subject.root, base });
}
