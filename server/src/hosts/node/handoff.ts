// `next`, `brief` and `verify` for the command line, MCP and the editor. Without a run, they are those of an empty one.
import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import {
  type Next,
  next,
  NO_RUN,
  type Plan,
  type PlanPaths,
  promptsFor,
  requireTask,
  type Situation,
  situationOf,
} from "../../runner";
import { pathFrom, realPathOf, worktreeOf } from "../git/repository";
import { findRun, type RunTarget } from "../runs/openRun";
import { type OpenedPlan, openPlan, pathOfPlan, type PlanRequest } from "./loader";
import { NO_FILE, Projects } from "./projects";
import type { Verification } from "./verify";

export interface HandoffSubject {
  /** Absent for a text that is no file on disk. */
  readonly target?: RunTarget;
  readonly root?: string;
  /** Opens the plan where there is no run. */
  open(): OpenedPlan | Promise<OpenedPlan>;
}

export function subjectOf(
  request: PlanRequest & { readonly cap?: number; readonly maxTasks?: number },
): HandoffSubject {
  const { path: file, list, root, cap, maxTasks, assumeDisjoint, parallel } = request;
  const target = { file, list, root, planOptions: { cap, maxTasks, assumeDisjoint, parallel } };
  return { target, root, open: () => openPlan(request) };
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

/** The plan may be read from one worktree while the root is in another, which has the same files. */
function pathsOf({ path, analysis }: OpenedPlan, givenRoot: string | undefined): PlanPaths {
  const rootFolder = realPathOf(new Projects(givenRoot).rootOf(path));
  const [work, home] = [worktreeOf(rootFolder), worktreeOf(dirname(resolve(path)))];
  const root = work && pathFrom(work.top, rootFolder);
  const besidePlan = home && home.commonFolder === work?.commonFolder ? join(home.top, root ?? "") : rootFolder;
  const fromRoot = (file: string): string => pathFrom(besidePlan, join(realPathOf(dirname(file)), basename(file)));
  return {
    root,
    fromRoot,
    planFiles: path === NO_FILE ? [] : analysis.sources.files.map((file) => fromRoot(file.path)),
  };
}

/** It knows what has landed from the branch's history, where there is one. */
async function emptyRunOf(subject: HandoffSubject): Promise<{ opened: OpenedPlan; situation: Situation }> {
  const opened = await subject.open();
  const { plan: written, analysis, path, listNumber: list } = opened;
  const plan = {
    written,
    analysis,
    sources: analysis.sources,
    paths: pathsOf(opened, subject.root),
    file: resolve(path),
  };
  try {
    if (subject.target && worktreeOf(dirname(plan.file)))
      return { opened, situation: await (await runs()).situationOfTarget({ ...subject.target, list }, plan) };
  } catch (error) {
    // No run could begin here, as without git, so nothing has landed.
    if (!(error instanceof Refusal)) throw error;
  }
  return { opened, situation: situationOf(plan, NO_RUN, new Date().toISOString()) };
}

export async function nextOf(subject: HandoffSubject, given: GivenProgress): Promise<Next> {
  const run = begunRunOf(subject);
  const { states } = run ? await (await runs()).situationOfTarget(run) : (await emptyRunOf(subject)).situation;
  const { done, running } = given(states.plan);
  return next(states.plan, done, running);
}

export async function briefOf(subject: HandoffSubject, id: string | undefined): Promise<string> {
  const run = begunRunOf(subject);
  if (run) return (await runs()).briefOfTask(run, id);
  const { opened, situation } = await emptyRunOf(subject);
  const { written, sources, paths, journal, states } = situation;
  const file =
    opened.path === NO_FILE
      ? undefined
      : { path: paths.fromRoot(resolve(pathOfPlan(opened))), list: opened.listNumber };
  const context = {
    written,
    sources,
    paths,
    journal,
    entries: states.entries,
    workspace: opened.analysis.options.workspace,
  };
  return promptsFor(states.plan, requireTask(states.plan, requireId(id)), file, context).brief;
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
  const [{ opened, situation }, { verifyCheckout }] = await Promise.all([emptyRunOf(subject), import("./verify")]);
  return verifyCheckout(opened, situation, { id: requireId(id), root: subject.root, base });
}
