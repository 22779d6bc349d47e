// The settings that name commands. Their scope is "machine", so the editor takes no value for them from a workspace.
import { commands, ConfigurationTarget, env, type QuickPickItem, window, workspace } from "vscode";
import { programPath } from "../../../server/src/hosts/node/programPath";
import { isTrial } from "../../../server/src/hosts/runJobs/trialFolder";
import type { JobTarget, UserSettings } from "../../../server/src/protocol/runJobs";

/** The agent of someone who pastes each brief into a chat. */
export const CLIPBOARD = "clipboard";

const AGENT_LABELS = { claude: "Claude Code", codex: "Codex", gemini: "Gemini CLI" };

const settings = () => workspace.getConfiguration("orchplan.run");

function textOf(name: string): string | undefined {
  const value = settings().get(name);
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}

function listOf(name: string): string[] | undefined {
  const value = settings().get(name);
  const texts = Array.isArray(value) ? value.filter((each): each is string => typeof each === "string") : [];
  return texts.length > 0 ? texts : undefined;
}

function amountOf(name: string): number | undefined {
  const value = settings().get(name);
  return typeof value === "number" && value > 0 ? value : undefined;
}

export const userAgent = (): string | undefined => textOf("agent");

/** Only what is set, since a run remembers what it is given. They are meant for real projects, so a trial gets none. */
export function userSettingsFor({ file }: JobTarget): UserSettings {
  if (isTrial(file)) return {};
  const jobs = amountOf("jobs");
  return {
    agent: userAgent() === CLIPBOARD ? undefined : userAgent(),
    agentFor: listOf("agentFor"),
    setup: textOf("setup"),
    check: textOf("check"),
    message: textOf("message"),
    review: settings().get("review") === true || undefined,
    reviewer: textOf("reviewer"),
    strictScope: settings().get("strictScope") === true || undefined,
    allow: listOf("allow"),
    budget: amountOf("budget"),
    jobs: jobs && Math.ceil(jobs),
  };
}

/** A remote window lists settings of this scope under the remote's tab alone. */
export const openRunSettings = (name = ""): Thenable<unknown> =>
  commands.executeCommand(`workbench.action.${env.remoteName ? "openRemoteSettings" : "openGlobalSettings"}`, {
    query: `orchplan.run.${name}`,
  });

/** The user's agent, which the first use asks for. Nothing if the question is dismissed. */
export async function agentFor(work: "task" | "plan"): Promise<string | undefined> {
  const agent = userAgent();
  return agent === undefined || (work === "plan" && agent === CLIPBOARD) ? chooseAgent(work) : agent;
}

/** Nothing if the question is dismissed. */
export async function chooseAgent(work: "task" | "plan" = "task"): Promise<string | undefined> {
  const known = Object.entries(AGENT_LABELS).map(([agent, label]) => ({
    agent,
    label,
    description: programPath(agent) ? undefined : "not on the PATH",
  }));
  const items: (QuickPickItem & { agent?: string })[] = [
    ...known.filter(({ description }) => !description),
    { label: "Another command…", description: "one that reads the brief on standard input, or acp:COMMAND" },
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
