// How an agent is started in a terminal. The brief goes by a file, so no text of the plan is ever typed into a shell.
import { posix } from "node:path";

/** A model's name is typed into a shell, so it is one plain word. */
const NAMED_AGENT = /^(claude|codex|gemini)(?::\s*(\w[\w.:/@[\]-]*))?$/;

/** The shells that read the lines below alike. */
const USUAL_SHELLS = ["sh", "bash", "dash", "zsh", "ksh"];

export interface AgentLaunch {
  /** Absent if the user's own shell will do. */
  readonly shellPath?: string;
  readonly env: Record<string, string>;
  readonly line: string;
}

/** Nothing for an agent that speaks only to programs, as over ACP. */
export function agentLaunch(
  agent: string,
  task: { readonly id: string; readonly briefFile: string },
  system: { readonly isWindows: boolean; readonly shell: string },
): AgentLaunch | undefined {
  if (agent.startsWith("acp:")) return undefined;
  const env = { ORCHPLAN_TASK: task.id, ORCHPLAN_BRIEF: task.briefFile, ORCHPLAN_AGENT: agent };
  const program = interactiveFormOf(agent);
  if (system.isWindows)
    return {
      shellPath: process.env.ComSpec ?? "cmd.exe",
      // cmd.exe would otherwise take a project's own codex.cmd before the one on the PATH.
      env: program ? { ...env, NoDefaultCurrentDirectoryInExePath: "1" } : env,
      // An argument of cmd.exe cannot hold a line break.
      line: program
        ? `${program} "Do the task that the file %ORCHPLAN_BRIEF% describes."`
        : '(%ORCHPLAN_AGENT%) < "%ORCHPLAN_BRIEF%"',
    };
  return {
    shellPath: USUAL_SHELLS.includes(posix.basename(system.shell)) ? undefined : "/bin/sh",
    env,
    line: program ? `${program} "$(cat "$ORCHPLAN_BRIEF")"` : 'sh -c "$ORCHPLAN_AGENT" < "$ORCHPLAN_BRIEF"',
  };
}

/** In a terminal a person is there. Each program then takes its first prompt as an argument. */
function interactiveFormOf(agent: string): string | undefined {
  const [, name, model] = NAMED_AGENT.exec(agent.trim()) ?? [];
  return (
    name && [name, model && `--model "${model}"`, name === "gemini" && "--prompt-interactive"].filter(Boolean).join(" ")
  );
}
