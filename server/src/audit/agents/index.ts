import type { AgentName } from "../task";
import type { Agent } from "./agent";
import { claude } from "./claude";
import { codex } from "./codex";
import { openclaw } from "./openclaw";

export const AGENTS: Readonly<Record<AgentName, Agent>> = { codex, claude, openclaw };
