// Which agent judges. Its setting has the scope "machine", so a workspace cannot name a command.
import { ConfigurationTarget, window, workspace } from "vscode";
import { programPath } from "../../../../server/src/hosts/node/programPath";

const SETTING = "orchplan.savedTasks.agent";

export const CHANGE_AGENT = "Change Agent";

const NAMED_AGENTS = ["claude", "codex", "gemini"];

/** Only these have a mode that OrchPlan can switch on, in which they cannot write. */
export const canBeHeldToReading = (agent: string): boolean =>
  NAMED_AGENTS.some((name) => agent === name || agent.startsWith(`${name}:`));

function agentIn(setting: string): string {
  const value = workspace.getConfiguration().get<unknown>(setting);
  return typeof value === "string" ? value.trim() : "";
}

export async function chooseAgent(): Promise<string | undefined> {
  const named = NAMED_AGENTS.map((label) => ({ label, description: programPath(label) ? "" : "not on the PATH" }));
  const other = { label: "Another…", description: "claude:MODEL, acp:COMMAND, or a command line" };
  const picked = await window.showQuickPick([...named, other], {
    title: "Which agent judges your saved tasks?",
    placeHolder: `Your choice is kept in the user setting ${SETTING}`,
    ignoreFocusOut: true,
  });
  const typed =
    picked === other
      ? await window.showInputBox({
          title: "The agent that judges",
          prompt: "A command line gets the brief on standard input, and prints its answer.",
          value: agentIn(SETTING),
          ignoreFocusOut: true,
        })
      : picked?.label;
  const agent = typed?.trim();
  if (!agent) return undefined;
  await workspace.getConfiguration().update(SETTING, agent, ConfigurationTarget.Global);
  return agent;
}

/** A command line that was made for runs may write, so only a named agent is taken over from them. */
export async function judgingAgent(): Promise<string | undefined> {
  const ofRuns = agentIn("orchplan.run.agent");
  return agentIn(SETTING) || (canBeHeldToReading(ofRuns) ? ofRuns : await chooseAgent());
}
