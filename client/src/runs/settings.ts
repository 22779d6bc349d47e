// The settings that name commands. Their scope is "machine", so the editor takes no value for them from a workspace.
import { commands, ConfigurationTarget, env, type QuickPickItem, window, workspace } from "vscode";
import { programPath } from "../../../server/src/hosts/node/programPath";
import { AGENT_COMMANDS, type AgentName } from "../../../server/src/hosts/agents/agents";
import type { UserCommands } from "../../../server/src/protocol/runJobs";

/** The agent of someone who pastes each brief into a chat. */
export const CLIPBOARD = "clipboard";

const AGENT_LABELS: Record<AgentName, string> = { claude: "Claude Code", codex: "Codex", gemini: "Gemini CLI" };

const settings = () => workspace.getConfiguration("orchplan.run");

function textOf(name: string): string | undefined {
  const value = settings().get(name);
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}

export const userCommands = (): UserCommands => ({ setup: textOf("setup"), check: textOf("check") });

export function mostAgents(): number | undefined {
  const jobs = settings().get("jobs");
  return Number.isInteger(jobs) && Number(jobs) >= 1 ? Number(jobs) : undefined;
}

/** A remote window lists settings of this scope under the remote's tab alone. */
export const openRunSettings = (name = ""): Thenable<unknown> =>
  commands.executeCommand(`workbench.action.${env.remoteName ? "openRemoteSettings" : "openGlobalSettings"}`, {
    query: `orchplan.run.${name}`,
  });

/** The user's agent, which the first use asks for. Nothing if the question is dismissed. */
export async function agentFor(work: "task" | "plan"): Promise<string | undefined> {
  const agent = textOf("agent");
  return agent === undefined || (work === "plan" && agent === CLIPBOARD) ? chooseAgent(work) : agent;
}

export async function chooseAgent(work: "task" | "plan" = "task"): Promise<string | undefined> {
  const known = (Object.keys(AGENT_COMMANDS) as AgentName[]).map((agent) => ({
    agent,
    label: AGENT_LABELS[agent],
    description: programPath(agent) ? undefined : "not on the PATH",
    detail: work === "plan" ? AGENT_COMMANDS[agent] : undefined,
  }));
  const items: (QuickPickItem & { agent?: string })[] = [
    ...known.filter(({ description }) => !description),
    { label: "Another command…", description: "one that reads the brief on standard input" },
    ...(work === "task" ? [{ agent: CLIPBOARD, label: "Copy the brief", description: "to paste into any chat" }] : []),
    ...known.filter(({ description }) => description),
  ];
  const picked = await window.showQuickPick(items, {
    title: "Which agent does the work?",
    placeHolder: "Your choice is kept in the user setting orchplan.run.agent",
    ignoreFocusOut: true,
  });
  const agent = picked && (picked.agent ?? (await askForCommand()));
  if (agent) await settings().update("agent", agent, ConfigurationTarget.Global);
  return agent;
}

async function askForCommand(): Promise<string | undefined> {
  const command = await window.showInputBox({
    title: "The agent's command line",
    prompt: "It runs in the task's worktree, with the brief on standard input and the task's id in ORCHPLAN_TASK.",
    validateInput: (value) => (value.trim() === "" ? "Give a command." : undefined),
    ignoreFocusOut: true,
  });
  return command?.trim();
}
