// A task that the person starts in a terminal, and finishes.
import { existsSync } from "node:fs";
import { sep } from "node:path";
import { env, type Terminal, type TerminalOptions, window } from "vscode";
import { quote } from "../../../server/src/base/text/words";
import { isTrial } from "../../../server/src/hosts/runJobs/trialFolder";
import { actionsAdvisedIn, grantablePathsOf, type RunAction } from "../../../server/src/protocol/runActions";
import { finishText } from "../../../server/src/runner/display";
import { inert } from "../handoff/ask";
import { agentLaunch } from "./agentLaunch";
import { notify } from "./messages";
import { chooseAgent, CLIPBOARD, userAgent, userSettingsFor } from "./settings";
import { buttonsFor, savePlan, saveUnder, showingProgress, type Steering, taskNamed } from "./steering";

export async function start(steering: Steering, id: string): Promise<void> {
  const { target, doJob } = steering;
  const agent = await agentForTerminal(steering);
  if (agent === undefined) return;
  await savePlan(steering);
  // The run would remember the agent, which no runner has been told to use yet.
  const fallback = { ...userSettingsFor(target), agent: undefined };
  const { brief, warnings } = await showingProgress(`Starting ${id}`, () => doJob("start", { target, id, fallback }));
  if (warnings.length > 0) notify("warning", warnings.join(" "));
  // A task that did not start has failed, and gets the notification of any failure.
  if (!brief) return;
  const system = { isWindows: process.platform === "win32", shell: env.shell };
  const launch = agent === CLIPBOARD ? undefined : agentLaunch(agent, { id, briefFile: brief.file }, system);
  if (!launch) {
    await env.clipboard.writeText(brief.text);
    const buttons = buttonsFor(steering, [{ kind: "openWorktree", id }]);
    notify("info", `${quote(id)} has its worktree, and its brief is on the clipboard.`, buttons);
    return;
  }
  const { line, ...options } = launch;
  const terminal = window.createTerminal({ ...options, name: inert(id), cwd: brief.folder });
  terminal.show();
  terminal.sendText(line);
}

/** Someone who pastes each brief into a chat does so whichever agent the run has. */
async function agentForTerminal({ target, doJob }: Steering): Promise<string | undefined> {
  if (isTrial(target.file) || userAgent() === CLIPBOARD) return CLIPBOARD;
  const { agent } = await doJob("settings", { target, fallback: userSettingsFor(target) });
  return agent?.trim() ? agent : chooseAgent("task");
}

export async function finish(
  steering: Steering,
  id: string,
  terms: { anyway?: boolean; approvedTree?: string },
): Promise<boolean> {
  const { target, doJob } = steering;
  const worktree = taskNamed(steering, id)?.worktree;
  await savePlan(steering);
  if (worktree !== undefined) await saveUnder(worktree);
  const request = { target, id, fallback: { ...userSettingsFor(target), agent: undefined }, ...terms };
  const result = await showingProgress(`Finishing ${id}`, () => doJob("finish", request));
  const { failure, warnings } = result;
  if (failure) {
    const task = taskNamed(steering, id);
    const isGrantable = failure.kind === "stray" && task !== undefined && grantablePathsOf(task).length > 0;
    const advised = actionsAdvisedIn(failure.text, id);
    const ways: RunAction[] = [
      ...(isGrantable ? [{ kind: "allow", id } as const] : []),
      ...(advised.length > 0 ? advised : [{ kind: failure.kind === "review" ? "review" : "retry", id } as const]),
      { kind: failure.output === undefined ? "openWorktree" : "openLog", id },
    ];
    notify("warning", `${quote(id)} did not land. ${failure.text}`, buttonsFor(steering, ways));
    return false;
  }
  // Its folder is gone, and an agent that is left there could only go wrong.
  if (worktree !== undefined && !existsSync(worktree)) terminalsIn(worktree).forEach((each) => each.dispose());
  const text = [finishText(result), ...warnings].join(" ");
  notify("info", text, buttonsFor(steering, actionsAdvisedIn(text)));
  return true;
}

/** Those that were opened for the task. One that the person opened there is theirs to close. */
export const terminalsIn = (worktree: string): Terminal[] =>
  window.terminals.filter(({ creationOptions }) => {
    const { cwd, env } = creationOptions as TerminalOptions;
    return env?.ORCHPLAN_TASK !== undefined && typeof cwd === "string" && (cwd + sep).startsWith(worktree + sep);
  });
