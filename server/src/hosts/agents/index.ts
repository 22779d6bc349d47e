import { agentCommandOf } from "./agents";
import type { Agent } from "./driver";
import { plainCommand } from "./plainCommand";

export type { Access, Agent, Conversation, Turn, TurnEnding, TurnResult } from "./driver";

/** The agent that the user means by `claude`, `codex:MODEL`, `acp:COMMAND` or any other command line. */
export const agentNamed = (text: string): Agent => ({ ...plainCommand(agentCommandOf(text)), name: text });
