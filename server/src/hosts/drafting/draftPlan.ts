// Has the user's agent write a plan for a goal, and saves it. It starts no run.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Refusal } from "../../base/refusal";
import { shorten } from "../../base/text/words";
import { isFailure } from "../../planner";
import { type DraftRequest, draftPrompt, reviewDraft } from "../../planner/drafting";
import type { Activity } from "../../protocol/agents";
import type { DraftResult } from "../../protocol/drafting";
import { type Agent, agentNamed } from "../agents";
import { git } from "../git/git";
import { pathFrom, realPathOf, worktreeOf } from "../git/repository";
import { isFolder } from "../node/diskWorkspace";
import { openDocument, type OpenedPlan, openPlan } from "../node/loader";
import { diagnosticsOf } from "../node/operations";
import { environmentFor } from "../process/runCommand";
import { converse, type Draft } from "./conversation";
import { copyProject } from "./copy";
import { freeNameLike, requireWritable, writeNewFile } from "./planFile";
import { repositoryAgent } from "./repositoryAgent";

const DEFAULT_FILE = "tasks.md";

export interface DraftOptions extends DraftRequest {
  /** By default the repository's. */
  readonly agent?: string;
  /** By default a free name in the working directory. */
  readonly out?: string;
  /** The folder from which the plan's paths start. By default the top of the repository. */
  readonly root?: string;
  readonly signal?: AbortSignal;
  readonly onProgress: (text: string) => void;
}

interface Project {
  readonly top: string;
  readonly root: string;
}

export async function draftPlan(options: DraftOptions): Promise<{ result: DraftResult; opened: OpenedPlan }> {
  const project = projectAt(options.root);
  const out = options.out ?? freeNameLike(DEFAULT_FILE);
  requireWritable(out);
  const agent = await usableAgent(options.agent, project);

  options.onProgress(`Asking ${shorten(agent.name, 60)} for a plan.`);
  const { text, answers, usage, interruption } = await draftInScratch(agent, project, out, options);
  const file = writeNewFile(out, text);
  const opened = openPlan({ path: file, root: project.root });
  const diagnostics = diagnosticsOf({ ...opened, projects: undefined }).flatMap((each) => each.diagnostics);
  const lists = opened.analysis.plans.length;
  const warnings = [
    ...(interruption === undefined ? [] : [`${interruption} This is its plan from before that.`]),
    ...(file === out ? [] : [`${out} appeared meanwhile, so the plan is in ${file}.`]),
    ...(lists > 1 ? [`${file} has ${lists} lists, and a run takes only one. Join them.`] : []),
  ];
  const waves = opened.plan.top.waves.map((wave) => wave.map(({ task }) => task.id));
  const result = {
    file,
    agent: agent.name,
    answers,
    waves,
    diagnostics: diagnostics.filter(isFailure),
    usage,
    warnings,
  };
  return { result, opened };
}

function projectAt(root: string | undefined): Project {
  if (root !== undefined && !isFolder(root)) throw new Refusal(`the root ${root} is not a folder`);
  const folder = realPathOf(root ?? ".");
  const top = worktreeOf(folder)?.top;
  if (top === undefined)
    throw new Refusal(`${folder} is in no git repository, and a plan runs in one. Run "git init" first.`);
  return { top, root: root === undefined ? top : folder };
}

async function usableAgent(given: string | undefined, { top, root }: Project): Promise<Agent> {
  const name = given?.trim() || (await repositoryAgent(top));
  if (name === undefined) {
    throw new Refusal(
      'No agent is chosen. Give --agent, or keep one for this repository with "git config orchplan.agent AGENT".',
    );
  }
  const agent = agentNamed(name);
  const whyUnusable = await agent.whyUnusable(root);
  if (whyUnusable !== undefined) throw new Refusal(whyUnusable);
  return agent;
}

async function draftInScratch(agent: Agent, project: Project, out: string, options: DraftOptions): Promise<Draft> {
  const { goal, signal, onProgress } = options;
  const { top, root } = project;
  const scratch = realPathOf(mkdtempSync(join(tmpdir(), "orchplan-draft-")));
  const [work, log] = [join(scratch, "work"), join(scratch, "agent.log")];
  const sources = options.sources.map(({ path, text }) => ({ path: path && pathInside(root, path), text }));
  const onActivity = ({ kind, text }: Activity): void => {
    if (kind === "reads" || kind === "runs") onProgress(`  ${kind} ${shorten(text.replace(/\s+/g, " "), 100)}`);
  };
  let keepsLog = false;
  try {
    mkdirSync(work);
    const folder = agent.canBeHeldToReading ? root : await copyOf(project, join(work, "copy", basename(top)), signal);
    const turn = {
      prompt: draftPrompt({ goal, sources }),
      folder,
      checkout: root,
      scratch: work,
      log,
      signal,
      onActivity,
    };
    return await converse({
      agent,
      turn: { ...turn, env: environmentFor(folder), access: { kind: "read" } },
      review: (text) => reviewDraft(openDocument({ path: out, text, root }).analysis),
      onProgress,
    });
  } catch (error) {
    keepsLog = error instanceof Refusal && !signal?.aborted && existsSync(log);
    throw keepsLog ? new Refusal(`${(error as Refusal).message} All that it printed is in ${log}`) : error;
  } finally {
    rmSync(keepsLog ? work : scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The copy is a repository of its own, since many agents start in nothing else. Gives the root within it. */
async function copyOf({ top, root }: Project, copy: string, signal?: AbortSignal): Promise<string> {
  const folder = join(copy, pathFrom(top, root));
  mkdirSync(folder, { recursive: true });
  await copyProject(top, copy, signal);
  await git(copy, ["init", "--quiet"]);
  return folder;
}

function pathInside(root: string, path: string): string | undefined {
  const inside = pathFrom(root, realPathOf(path));
  return /^(\.\.\/|\w:)/.test(inside) ? undefined : inside;
}
