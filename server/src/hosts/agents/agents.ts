/** What `--agent` takes as short for a command line. None turns off an agent's sandbox or permissions. */
export const AGENT_COMMANDS = {
  claude: "claude -p --permission-mode acceptEdits",
  codex: "codex exec --sandbox workspace-write -",
  gemini: "gemini --approval-mode auto_edit",
} as const;

export type AgentName = keyof typeof AGENT_COMMANDS;

export const isAgentName = (name: string): name is AgentName => Object.hasOwn(AGENT_COMMANDS, name);

export const agentCommandOf = (agent: string): string => (isAgentName(agent) ? AGENT_COMMANDS[agent] : agent);
