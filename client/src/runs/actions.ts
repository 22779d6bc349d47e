// What the buttons of the board, the code lenses and the palette do.
import { existsSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { commands, env, ProgressLocation, type Terminal, type TerminalOptions, Uri, window, workspace } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import { plural, quote } from "../../../server/src/base/text/words";
import { programPath } from "../../../server/src/hosts/node/programPath";
import { worktreeOf } from "../../../server/src/hosts/git/repository";
import { agentCommandOf, isAgentName } from "../../../server/src/hosts/agents/agents";
import { endText, finishText } from "../../../server/src/runner/runText";
import type { RunAction } from "../../../server/src/protocol/preview";
import type { JobTarget } from "../../../server/src/protocol/runJobs";
import { inert } from "../handoff/ask";
import { messageOf } from "../preview/ports";
import type { RunTarget } from "../preview/runPort";
import { agentLaunch } from "./agentLaunch";
import { requireTrust } from "./availability";
import type { DoJob } from "./jobs";
import { type KnownRuns, pathOf } from "./knownRuns";
import { confirm, notify } from "./messages";
import { review } from "./review";
import { agentFor, CLIPBOARD, mostAgents, openRunSettings, userCommands } from "./settings";
import { isTrial } from "./trial";

export class RunActions {
  /** By what they do, so that a double click does it once. */
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(
    private readonly runs: KnownRuns,
    private readonly doJob: DoJob,
  ) {}

  readonly act = (target: RunTarget, action: RunAction): Promise<void> => {
    const key = JSON.stringify([target.uri, target.list, action]);
    const done = this.underWay.get(key) ?? this.perform(target, action).finally(() => this.underWay.delete(key));
    this.underWay.set(key, done);
    return done;
  };

  private async perform(target: RunTarget, action: RunAction): Promise<void> {
    requireTrust();
    if (!("id" in action)) {
      if (action.kind === "stop") await this.doJob("stop", { target: jobTargetOf(target) });
      else await (action.kind === "end" ? this.end(target) : this.runPlan(target));
      return;
    }
    const { kind, id, path } = action;
    const run = this.runs.of(target);
    const task = run?.state.tasks.find((each) => each.id === id);
    const isRunnerAtWork = run?.state.runnerPid !== undefined;
    if (kind === "hold" || kind === "release" || (kind === "retry" && isRunnerAtWork)) {
      await savePlan(target);
      await this.doJob("mark", { target: jobTargetOf(target), id, mark: kind === "hold" ? "held" : "open" });
    } else if (kind === "start" || kind === "retry") await this.start(target, id);
    else if (kind === "finish") await this.finish(target, id);
    else if (kind === "review" && run && task) await review(run, task, path);
    else if (kind === "openLog" && task?.log) await window.showTextDocument(Uri.file(task.log));
    else if (kind === "openWorktree" && run && task?.worktree) {
      const folder = Uri.file(join(task.worktree, run.root));
      await commands.executeCommand("vscode.openFolder", folder, { forceNewWindow: true, noRecentEntry: true });
    } else throw new Refusal(`${quote(id)} has no ${kind === "openLog" ? "log" : "worktree"} yet.`);
  }

  private async start(address: RunTarget, id: string): Promise<void> {
    const target = jobTargetOf(address);
    const agent = isTrial(target.file) ? CLIPBOARD : await agentFor("task");
    if (agent === undefined) return;
    await savePlan(address);
    const { brief, warnings } = await showingProgress(`Starting ${id}`, () =>
      this.doJob("start", { target, id, ...commandsFor(target) }),
    );
    if (warnings.length > 0) notify("warning", warnings.join(" "));
    // A task that did not start has failed, and gets the notification of any failure.
    if (!brief) return;
    if (agent === CLIPBOARD) {
      await env.clipboard.writeText(brief.text);
      notify("info", `${quote(id)} has its worktree, and its brief is on the clipboard.`, {
        "Open Worktree": () => this.act(address, { kind: "openWorktree", id }),
      });
      return;
    }
    const system = { isWindows: process.platform === "win32", shell: env.shell };
    const { line, ...options } = agentLaunch(agent, { id, briefFile: brief.file }, system);
    const terminal = window.createTerminal({ ...options, name: inert(id), cwd: brief.folder });
    terminal.show();
    terminal.sendText(line);
  }

  private async finish(address: RunTarget, id: string): Promise<void> {
    const target = jobTargetOf(address);
    const worktree = this.runs.of(address)?.state.tasks.find((task) => task.id === id)?.worktree;
    await savePlan(address);
    if (worktree !== undefined) await saveUnder(worktree);
    const { check } = commandsFor(target);
    const result = await showingProgress(`Finishing ${id}`, () => this.doJob("finish", { target, id, check }));
    if (result.failure) {
      notify("warning", `${quote(id)} did not land. ${result.failure.text}`, {
        "Open Log": () => this.act(address, { kind: "openLog", id }),
        "Open Worktree": () => this.act(address, { kind: "openWorktree", id }),
      });
      return;
    }
    // Its folder is gone, and an agent that is left there could only go wrong.
    if (worktree !== undefined && !existsSync(worktree)) terminalsIn(worktree).forEach((each) => each.dispose());
    const isUnchecked = result.commit !== undefined && !result.checked;
    // The engine's own words for this name a flag of the command line.
    const warnings = result.warnings.filter((text) => !text.includes("--check"));
    notify("info", [finishText(result), ...(isUnchecked ? ["No check ran."] : []), ...warnings].join(" "), {
      "Set a Check": isUnchecked ? () => openRunSettings("check") : undefined,
    });
  }

  /** Settles once the run has begun. */
  private async runPlan(address: RunTarget): Promise<void> {
    const target = jobTargetOf(address);
    const usesStandIn = isTrial(target.file);
    const agent = usesStandIn ? undefined : await agentFor("plan");
    if (!usesStandIn && (agent === undefined || !(await this.mayRun(address, agent)))) return;
    await savePlan(address);
    let markBegun: () => void;
    const begun = new Promise<void>((resolve) => (markBegun = resolve));
    const ended = this.doJob("run", { target, agent, jobs: mostAgents(), ...commandsFor(target) }, (notes) => {
      markBegun();
      if (notes.length > 0) notify("warning", notes.join(" "));
    });
    await Promise.race([begun, ended]);
    ended.catch((error: unknown) => notify("error", `The run has stopped. ${messageOf(error)}`));
  }

  /** Agents cost money and commit to a branch, so one stray click must not begin a run. */
  private async mayRun(address: RunTarget, agent: string): Promise<boolean> {
    if (isAgentName(agent) && !programPath(agent))
      throw new Refusal(`${agent} is not on the PATH. Install it, or pick another with "OrchPlan: Choose the Agent".`);
    if (this.runs.of(address)?.state.finished === false) return true;
    const { setup, check } = userCommands();
    const lines = [
      "Each task gets a worktree and an agent, and its work lands on the current branch. The run goes on until you stop it, even if this window closes.",
      "",
      `Agent: ${agentCommandOf(agent)}`,
      ...(setup === undefined ? [] : [`Setup: ${setup}`]),
      `Check: ${check ?? "none is set in orchplan.run.check"}`,
    ];
    return confirm(`Run ${basename(jobTargetOf(address).file)}?`, lines.join("\n"), "Run");
  }

  private async end(address: RunTarget): Promise<void> {
    const { finished, progress } = this.runs.of(address)?.state ?? {};
    if (progress && !finished) {
      const detail = `OrchPlan forgets how its tasks stand, with ${progress.done} of ${plural(progress.total, "task")} done. Worktrees and branches with unlanded work stay.`;
      if (!(await confirm("End this run?", detail, "End the Run"))) return;
    }
    const result = await this.doJob("end", { target: jobTargetOf(address) });
    notify("info", [endText(result), ...result.warnings].join(" "));
  }
}

export function jobTargetOf({ uri, list, cap, assumeDisjoint, parallel }: RunTarget): JobTarget {
  const file = pathOf(uri);
  if (file === undefined) throw new Refusal("A run needs a task file in a git repository. Save this one there first.");
  // Scopes count from the workspace folder, as they do for the diagnostics.
  const folder = workspace.getWorkspaceFolder(Uri.parse(uri))?.uri.fsPath;
  const root = folder !== undefined && worktreeOf(folder)?.top === worktreeOf(file)?.top ? folder : undefined;
  return { file, list: list + 1, root, planOptions: { cap, assumeDisjoint, parallel } };
}

/** Those that were opened for the task. One that the person opened there is theirs to close. */
const terminalsIn = (worktree: string): Terminal[] =>
  window.terminals.filter(({ creationOptions }) => {
    const { cwd, env } = creationOptions as TerminalOptions;
    return env?.ORCHPLAN_TASK !== undefined && typeof cwd === "string" && (cwd + sep).startsWith(worktree + sep);
  });

/** The user's setup and check are meant for real projects. */
const commandsFor = ({ file }: JobTarget) => (isTrial(file) ? {} : userCommands());

const showingProgress = <Result>(title: string, work: () => Promise<Result>): Thenable<Result> =>
  window.withProgress({ location: ProgressLocation.Window, title: inert(title) }, work);

/** A run reads the plan from disk, and the person means the one on screen. */
const savePlan = (target: RunTarget): Promise<void> => saveUnder(jobTargetOf(target).file);

async function saveUnder(path: string): Promise<void> {
  const prefix = `${Uri.file(path).toString()}/`;
  for (const document of workspace.textDocuments) {
    if (document.isDirty && `${document.uri.toString()}/`.startsWith(prefix) && !(await document.save()))
      throw new Refusal(`${basename(document.fileName)} could not be saved, so nothing was done.`);
  }
}
