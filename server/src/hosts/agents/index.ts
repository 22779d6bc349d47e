import { Refusal } from "../../base/refusal";
import { claude } from "./claude";
import { codex } from "./codex";
import type { Agent } from "./driver";
import { gemini } from "./gemini";
import { plainCommand } from "./plainCommand";
import { streamingAgent } from "./streamingAgent";

export type { Access, Agent, Conversation, Turn, TurnResult } from "./driver";

const PROGRAMS = [claude, codex, gemini];

/**
 * The agent that the user means by `claude`, `codex:MODEL`, `acp:COMMAND` or any other command line.
 * It refuses a name that is only half of one.
 */
export function agentNamed(text: string): Agent {
  const [, kind, rest] = /^\s*(\w+)(?::\s*(.*?))?\s*$/s.exec(text) ?? [];
  if (kind === "acp" && rest !== undefined) return acpAgent(text, rest);
  const program = PROGRAMS.find(({ name }) => name === kind);
  if (!program) return plainCommand(text);
  if (rest !== undefined && !/^\w[^\s"%]*$/.test(rest)) {
    throw new Refusal(`"${text}" names no model. Write ${program.name}:MODEL with no flags, or just ${program.name}.`);
  }
  return streamingAgent(text, program, rest);
}

function acpAgent(name: string, command: string): Agent {
  if (command === "") throw new Refusal('"acp:" needs the command that starts the agent, as in "acp:opencode acp".');
  return {
    name,
    keepsConversation: true,
    givesCost: false,
    canBeHeldToReading: false,
    whyUnusable: () => Promise.resolve(undefined),
    takeTurn: async (turn) => (await import("./acp/takeTurn")).takeTurn(command, turn),
  };
}
